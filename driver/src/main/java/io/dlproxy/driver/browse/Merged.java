package io.dlproxy.driver.browse;

import io.dlproxy.driver.result.Getters;
import io.dlproxy.runtime.support.Reflective;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A real result with rows of ours sorted into it. The real rows are read from the driver, as they always are. */
final class Merged implements InvocationHandler {
    private final ResultSet real;
    private final List<Listing> ours;
    private final List<String> order;
    private final Comparator<String> names;
    private final List<String> labels = new ArrayList<>();
    private final List<Integer> types = new ArrayList<>();
    private int taken;
    private int position;
    private boolean realPending;
    private boolean realEnded;
    private boolean ended;
    private @Nullable Listing current;
    private boolean wasNull;

    private Merged(ResultSet real, List<Listing> ours, List<String> order, Comparator<String> names)
            throws SQLException {
        this.real = real;
        this.ours = new ArrayList<>(ours);
        this.order = order;
        this.names = Comparator.nullsFirst(names);
        ResultSetMetaData columns = real.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            labels.add(columns.getColumnLabel(i).toUpperCase(Locale.ROOT));
            types.add(columns.getColumnType(i));
        }
        this.ours.sort(order.stream()
                .map(label -> Comparator.comparing((Listing row) -> String.valueOf(row.get(label)), names))
                .reduce(Comparator::thenComparing)
                .orElseThrow());
    }

    /** Both are sorted by the {@code order} columns; rows of ours that tie there keep their order. */
    static ResultSet of(ResultSet real, List<Listing> ours, List<String> order, Comparator<String> names)
            throws SQLException {
        return ours.isEmpty() ? real : Reflective.proxy(ResultSet.class, new Merged(real, ours, order, names));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable {
        Listing row = current;
        if (real.isClosed()) {
            return Reflective.call(real, method, arguments);
        }
        if (row != null && method.getName().startsWith("get") && method.getParameterCount() > 0) {
            return value(row, method, arguments);
        }
        int count = method.getParameterCount() == 1 && arguments[0] instanceof Integer given ? given : 0;
        return switch (method.getName()) {
            case "next" -> next();
            case "wasNull" -> row == null ? real.wasNull() : wasNull;
            case "getRow" -> ended ? 0 : position;
            case "isBeforeFirst" -> position == 0;
            case "isFirst" -> position == 1;
            case "isAfterLast" -> ended;
            case "isLast" -> !ended && taken == ours.size() && !realPending && (realEnded || real.isLast());
            case "beforeFirst" -> moveTo(0);
            case "first" -> moveTo(1);
            case "previous" -> moveTo(position - 1);
            case "relative" -> moveTo(position + count);
            case "absolute" -> moveTo(count < 0 ? afterLast() + count : count);
            case "last" -> moveTo(afterLast() - 1);
            case "afterLast" -> afterLast();
            default -> Reflective.call(real, method, arguments);
        };
    }

    private @Nullable Object value(Listing row, Method getter, @Nullable Object[] arguments) throws SQLException {
        int index = arguments[0] instanceof Integer given ? given : real.findColumn((String) arguments[0]);
        Getters.checkIndex(index, labels.size());
        Object value = row.get(labels.get(index - 1));
        wasNull = value == null;
        Class<?> type = Getters.requestedType(getter, arguments);
        return Getters.convert(value, type == Object.class && types.get(index - 1) == Types.BIGINT ? Long.class : type);
    }

    private boolean next() throws SQLException {
        if (ended) {
            return false;
        }
        if (!realPending && !realEnded) {
            realPending = real.next();
            realEnded = !realPending;
        }
        position++;
        current = taken < ours.size() && (realEnded || precedesReal(ours.get(taken))) ? ours.get(taken++) : null;
        ended = current == null && realEnded;
        realPending &= current != null;
        return !ended;
    }

    private boolean precedesReal(Listing row) throws SQLException {
        for (String label : order) {
            String theirs = real.getString(label);
            int sign = theirs == null ? 0 : names.compare(String.valueOf(row.get(label)), theirs);
            if (sign != 0) {
                return sign < 0;
            }
        }
        return false;
    }

    /** Starts over, which the driver refuses if its result does not scroll. */
    private boolean moveTo(int target) throws SQLException {
        real.beforeFirst();
        taken = 0;
        position = 0;
        realPending = false;
        realEnded = false;
        ended = false;
        current = null;
        boolean onRow = false;
        while (position < target && !ended) {
            onRow = next();
        }
        return onRow;
    }

    private int afterLast() throws SQLException {
        moveTo(Integer.MAX_VALUE);
        return position;
    }
}
