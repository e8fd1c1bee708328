package io.dlproxy.driver.result;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import io.dlproxy.runtime.support.Reflective;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scrollable, read-only result of one row, whose values are strings and longs. */
public final class SingleRow implements InvocationHandler {
    private static final int AFTER_LAST = 2;

    private final Statement owner;
    private final List<String> labels;
    private final List<Object> values;
    private final ResultSet resultSet = Reflective.proxy(ResultSet.class, this);
    private int position;
    private boolean closed;

    public SingleRow(Statement owner, List<String> labels, List<Object> values) {
        this.owner = owner;
        this.labels = labels;
        this.values = values;
    }

    public ResultSet resultSet() {
        return resultSet;
    }

    /** Closes the result as a further execution does, which leaves its statement open. */
    public void discard() {
        closed = true;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
        String name = method.getName();
        if (method.getDeclaringClass() == Object.class) {
            return Reflective.call(this, method, arguments);
        } else if (name.equals("close")) {
            close();
            return null;
        } else if (name.equals("isClosed")) {
            return closed || owner.isClosed();
        } else if (closed || owner.isClosed()) {
            throw ErrorCode.INVALID_STATEMENT.exception("this result is closed. Run the statement again.");
        } else if (name.startsWith("get") && method.getParameterCount() > 0) {
            return Getters.convert(value(arguments[0]), Getters.requestedType(method, arguments));
        }
        int count = method.getParameterCount() == 1 && arguments[0] instanceof Integer given ? given : 0;
        return switch (name) {
            case "next" -> moveTo(position + 1L);
            case "previous" -> moveTo(position - 1L);
            case "relative" -> moveTo((long) position + count);
            case "absolute" -> moveTo(count < 0 ? AFTER_LAST + count : count);
            case "first", "last" -> moveTo(1);
            case "beforeFirst" -> moveTo(0);
            case "afterLast" -> moveTo(AFTER_LAST);
            case "isBeforeFirst" -> position == 0;
            case "isFirst", "isLast" -> position == 1;
            case "isAfterLast" -> position == AFTER_LAST;
            case "getRow" -> position == 1 ? 1 : 0;
            case "findColumn" -> index(arguments[0]);
            case "getMetaData" ->
                Reflective.proxy(ResultSetMetaData.class, (self, asked, given) -> describe(asked, given));
            case "getStatement" -> owner;
            case "getType" -> ResultSet.TYPE_SCROLL_INSENSITIVE;
            case "getConcurrency" -> ResultSet.CONCUR_READ_ONLY;
            case "getHoldability" -> ResultSet.HOLD_CURSORS_OVER_COMMIT;
            case "getFetchDirection" -> ResultSet.FETCH_FORWARD;
            case "getFetchSize" -> 0;
            case "wasNull", "rowUpdated", "rowInserted", "rowDeleted", "isWrapperFor" -> false;
            case "getWarnings", "clearWarnings", "setFetchSize", "setFetchDirection" -> null;
            default -> throw unsupported(name);
        };
    }

    private void close() throws SQLException {
        boolean completes = !closed && !owner.isClosed() && owner.isCloseOnCompletion();
        closed = true;
        if (completes) {
            owner.close();
        }
    }

    private boolean moveTo(long target) {
        position = (int) Math.max(0, Math.min(target, AFTER_LAST));
        return position == 1;
    }

    private Object value(@Nullable Object column) throws SQLException {
        if (position != 1) {
            throw ErrorCode.INVALID_STATEMENT.exception("this result is not on its row. Call next first.");
        }
        return values.get(index(column) - 1);
    }

    /** From a column's index or its label. */
    private int index(@Nullable Object column) throws SQLException {
        if (column instanceof Integer index) {
            Getters.checkIndex(index, labels.size());
            return index;
        }
        return Names.find(labels, label -> label, String.valueOf(column))
                .map(label -> labels.indexOf(label) + 1)
                .orElseThrow(() -> ErrorCode.INVALID_INDEX.exception(
                        "there is no column '" + column + "'. This result has " + labels + "."));
    }

    private @Nullable Object describe(Method asked, @Nullable Object[] arguments) throws Throwable {
        if (asked.getDeclaringClass() == Object.class) {
            return Reflective.call(this, asked, arguments);
        } else if (asked.getParameterCount() == 0) {
            return labels.size();
        }
        int index = arguments[0] instanceof Integer ? index(arguments[0]) - 1 : 0;
        Object value = values.get(index);
        JDBCType type = value instanceof Long ? JDBCType.BIGINT : JDBCType.VARCHAR;
        return switch (asked.getName()) {
            case "getColumnLabel", "getColumnName" -> labels.get(index);
            case "getColumnType" -> type.getVendorTypeNumber();
            case "getColumnTypeName" -> type.getName();
            case "getColumnClassName" -> value.getClass().getName();
            case "getPrecision", "getColumnDisplaySize" -> value instanceof String text ? text.length() : 19;
            case "getScale" -> 0;
            case "getCatalogName", "getSchemaName", "getTableName" -> "";
            case "isNullable" -> ResultSetMetaData.columnNoNulls;
            case "isSigned" -> type == JDBCType.BIGINT;
            case "isReadOnly" -> true;
            case "unwrap" -> throw unsupported("unwrap");
            default -> false;
        };
    }

    private static SQLException unsupported(String method) {
        return ErrorCode.INVALID_STATEMENT.exception(
                "a procedure's result does not work with " + method + ". Read it with the getters.");
    }
}
