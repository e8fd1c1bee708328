package io.dlproxy.cli.output;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A value as it is printed.
 *
 * @param text null for SQL's NULL
 */
record Cell(Kind kind, @Nullable String text) {
    enum Kind {
        TEXT,
        NUMBER,
        TRUTH
    }

    static Cell of(@Nullable String text) {
        return new Cell(Kind.TEXT, text);
    }

    static Cell read(ResultSet rows, int column, int type) throws SQLException {
        return switch (type) {
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> {
                byte[] bytes = rows.getBytes(column);
                yield of(
                        bytes == null
                                ? null
                                : "0x" + HexFormat.of().withUpperCase().formatHex(bytes));
            }
            case Types.TIMESTAMP -> of(timestamp(rows, column));
            case Types.BOOLEAN, Types.BIT -> {
                Object value = rows.getObject(column);
                yield value instanceof Boolean ? new Cell(Kind.TRUTH, value.toString()) : of(rows.getString(column));
            }
            case Types.TINYINT,
                    Types.SMALLINT,
                    Types.INTEGER,
                    Types.BIGINT,
                    Types.DECIMAL,
                    Types.NUMERIC,
                    Types.REAL,
                    Types.FLOAT,
                    Types.DOUBLE -> new Cell(Kind.NUMBER, rows.getString(column));
            default -> of(rows.getString(column));
        };
    }

    /** Without the zeros that each driver adds in its own way. */
    private static @Nullable String timestamp(ResultSet rows, int column) throws SQLException {
        String text = rows.getString(column);
        if (text == null || text.indexOf('.') < 0) {
            return text;
        }
        int end = text.length();
        boolean zoned = text.indexOf('+') >= 0 || text.lastIndexOf('-') > text.indexOf('.');
        while (!zoned && text.charAt(end - 1) == '0') {
            end--;
        }
        return text.substring(0, text.charAt(end - 1) == '.' ? end - 1 : end);
    }
}
