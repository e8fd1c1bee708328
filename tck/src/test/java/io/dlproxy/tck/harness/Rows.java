package io.dlproxy.tck.harness;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Rows as text that is the same on every engine: {@code 1|Ada|NULL|2024-01-01|2024-01-01T10:30}. */
public final class Rows {
    private Rows() {}

    public static List<String> of(Connection connection, String sql, Object... parameters) throws SQLException {
        if (parameters.length == 0) {
            try (Statement statement = connection.createStatement()) {
                return of(statement.executeQuery(sql));
            }
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return of(statement.executeQuery());
        }
    }

    public static List<String> of(ResultSet rows) throws SQLException {
        List<String> all = new ArrayList<>();
        while (rows.next()) {
            all.add(line(values(rows)));
        }
        return all;
    }

    /** Those of the current row. */
    static List<Object> values(ResultSet rows) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        List<Object> values = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            values.add(
                    switch (columns.getColumnType(i)) {
                        case Types.TIMESTAMP ->
                            columns.getColumnTypeName(i).equals("timestamptz")
                                    ? rows.getObject(i, OffsetDateTime.class)
                                    : rows.getObject(i, LocalDateTime.class);
                        case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> rows.getBytes(i);
                        case Types.DECIMAL, Types.NUMERIC -> rows.getBigDecimal(i);
                        case Types.BIT, Types.BOOLEAN, Types.DOUBLE -> rows.getObject(i);
                        default -> rows.getString(i);
                    });
        }
        return values;
    }

    public static String line(List<?> values) {
        return values.stream().map(Rows::text).collect(joining("|"));
    }

    static String text(Object value) {
        if (value instanceof LocalDateTime moment) {
            return moment.toString().replaceFirst("T00:00$", "");
        }
        if (value instanceof BigDecimal number) {
            return number.stripTrailingZeros().toPlainString();
        }
        return value instanceof byte[] bytes
                ? HexFormat.of().formatHex(bytes)
                : value == null ? "NULL" : value.toString();
    }

    /** The column labels, in lower case. */
    public static List<String> labels(ResultSetMetaData columns) throws SQLException {
        List<String> labels = new ArrayList<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            labels.add(columns.getColumnLabel(i).toLowerCase(Locale.ROOT));
        }
        return labels;
    }
}
