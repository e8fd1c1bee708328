package io.dlproxy.runtime.transfer;

import static java.util.stream.Collectors.joining;

import io.dlproxy.runtime.execute.SqlExecutor;
import io.dlproxy.runtime.support.JdbcMetadata;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Sends keys to a server as the parameters of a {@code VALUES} list. */
final class ValuesList {
    /** Below SQL Server's limits of 2,100 parameters and 1,000 rows of values. */
    private static final int MAX_PARAMETERS = 1000;

    private ValuesList() {}

    /** How many keys of that many columns fit into one list. */
    static int capacity(int columns) {
        return MAX_PARAMETERS / (columns + 1);
    }

    /** A row for each key, which starts with the SQL that {@code first} gives for its index. */
    static String of(List<List<Object>> keys, IntFunction<String> first) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> "(" + first.apply(i) + ", ?".repeat(keys.get(i).size()) + ")")
                .collect(joining(", "));
    }

    static PreparedStatement prepare(SqlExecutor server, String sql, List<List<Object>> keys) throws SQLException {
        PreparedStatement statement = server.prepare(sql);
        int index = 0;
        for (List<Object> key : keys) {
            for (Object part : key) {
                if (part instanceof String text) {
                    JdbcMetadata.bindText(server.dialect(), statement, ++index, text);
                } else {
                    statement.setObject(++index, part);
                }
            }
        }
        return statement;
    }
}
