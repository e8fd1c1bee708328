package io.dlproxy.tck.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** The same random calls, of any method of JDBC's, get the same answers from the real driver and from ours. */
class TransparencyTest {
    private static final int ROUNDS = Integer.getInteger("tck.transparency.rounds", 20);
    private static final int CALLS = 300;

    private static final List<Class<?>> TYPES = List.of(
            Connection.class,
            CallableStatement.class,
            PreparedStatement.class,
            Statement.class,
            ResultSet.class,
            DatabaseMetaData.class,
            ResultSetMetaData.class,
            ParameterMetaData.class);

    /** What differs by design, depends on a clock, comes in no fixed order, or leaves the test's tables. */
    private static final String LEFT_OUT =
            "unwrap|isWrapperFor|getURL|getSchemas|getCatalogs|nativeSQL|abort|set(Network|Query)Timeout|isValid|setCatalog"
                    + "|get\\w+Functions|getSQLKeywords";

    /** These get most of the calls, so that there are open results and transactions for the rest to meet. */
    private static final String COMMON =
            "createStatement|prepare.*|execute.*|addBatch|next|get(Int|String|Object|Warnings|ResultSet|GeneratedKeys|MoreResults|UpdateCount)"
                    + "|set(Int|String|AutoCommit|Savepoint)|commit|rollback";

    private static final List<String> SQL = Arrays.asList(
            "SELECT id, v FROM src.t ORDER BY id",
            "SELECT id, v FROM src.t ORDER BY id",
            "SELECT id, v FROM src.t WHERE id > ? ORDER BY id",
            "INSERT INTO src.t (id, v) VALUES (7, 'dlproxy')",
            "INSERT INTO src.t (id, v) VALUES (?, ?)",
            "UPDATE src.t SET v = 'x' WHERE id < 3",
            "DELETE FROM src.t WHERE id = 7",
            "SELECT 1 AS id; SELECT 2 AS id",
            "{? = call abs(?)}",
            "SELECT 1 / 0",
            "SELEC",
            "",
            null,
            "DROP TABLE IF EXISTS src.absent",
            "PRINT 'a warning'",
            "SELECT 'FROM PSA_CURRENT(t)' AS dlproxy /* FROM LDA_DELTA(t) */",
            "SELECT id AS psa_current FROM src.report",
            "SELECT * FROM dlproxy.absent",
            "SELECT * FROM src.psa_current(1)",
            "SELECT 'dlproxy",
            "CALL dlproxy.absent()");

    @EngineTest
    void everyCallGetsTheRealDriversAnswer(Db db) throws Exception {
        // src.report could be dw.report in a database named src, and so would be looked up.
        String oldName = db.has(Capability.DATABASE_AS_QUALIFIER) ? "dw.reports" : "dw.report";
        db.catalog("objects: {t: {key: [id], psa: psa.t}}\nviews: {" + oldName + ": PSA_CURRENT(t)}");
        db.run("CREATE TABLE src.t (id int PRIMARY KEY, v varchar(20))", "CREATE TABLE src.report (id int)");
        int rounds = db.is(Engine.SQLSERVER) ? ROUNDS / 5 : ROUNDS;
        long failed = 0;
        for (int seed = 0; seed < rounds; seed++) {
            List<String> expected = trace(db, db.realUrl(), seed);
            List<String> actual = trace(db, db.url(), seed);
            for (int i = 0; i < CALLS; i++) {
                assertThat(actual.get(i)).as("seed %d, call %d", seed, i).isEqualTo(expected.get(i));
            }
            failed +=
                    expected.stream().filter(line -> line.contains(" throws ")).count();
        }
        System.out.printf("Transparency on %s: %d calls, of which %d fail alike%n", db.engine, rounds * CALLS, failed);
        assertThat(failed).isBetween(1L, 3L * rounds * CALLS / 4);
    }

    private record Held(Class<?> type, Object object) {}

    private static List<String> trace(Db db, String url, int seed) throws Exception {
        db.run("DELETE FROM src.t", "INSERT INTO src.t VALUES (1, 'a'), (2, NULL), (3, '3')");
        Random random = new Random(seed * 7919L);
        List<String> trace = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url)) {
            List<Held> held = new ArrayList<>(List.of(new Held(Connection.class, connection)));
            List<Savepoint> savepoints = new ArrayList<>(Collections.singletonList(null));
            while (trace.size() < CALLS) {
                if (trace.size() == CALLS - 20) {
                    connection.close();
                }
                Held target = held.get(
                        random.nextInt(5) == 0 ? 0 : held.size() - 1 - random.nextInt(Math.min(4, held.size())));
                Method method = any(random, methods(target.type, random.nextInt(3) > 0));
                Object[] arguments = new Object[method.getParameterCount()];
                Arrays.setAll(
                        arguments,
                        i -> method.getParameterTypes()[i] == Savepoint.class
                                ? any(random, savepoints)
                                : argument(random, method, i));
                String call = target.type.getSimpleName() + "." + method.getName()
                        + Stream.of(arguments).map(TransparencyTest::text).toList();
                try {
                    Object result = method.invoke(target.object, arguments);
                    if (result instanceof Savepoint savepoint) {
                        savepoints.add(savepoint);
                    } else if (result != null && TYPES.contains(method.getReturnType())) {
                        held.add(new Held(method.getReturnType(), result));
                    }
                    trace.add(call + " gives " + text(result));
                } catch (InvocationTargetException e) {
                    trace.add(call + " throws " + text(e.getCause()));
                }
            }
        }
        return trace;
    }

    private static final Map<List<Object>, List<Method>> METHODS = new HashMap<>();

    private static List<Method> methods(Class<?> type, boolean common) {
        return METHODS.computeIfAbsent(List.of(type, common), key -> {
            List<Method> all = Stream.of(type.getMethods())
                    .filter(method -> !method.getName().matches(LEFT_OUT)
                            && !(type == Connection.class && method.getName().equals("close")))
                    .filter(method -> type != DatabaseMetaData.class
                            || method.getParameterCount() == 0
                            || method.getName().matches("get(Tables|Columns|PrimaryKeys)"))
                    .sorted(Comparator.comparing(Method::toString))
                    .toList();
            List<Method> some = all.stream()
                    .filter(method -> method.getName().matches(COMMON)
                            && method.getParameterCount() <= (method.getName().startsWith("set") ? 2 : 1))
                    .filter(method -> type == Statement.class
                            || method.getDeclaringClass() != Statement.class
                            || method.getParameterCount() == 0)
                    .filter(method -> method.getDeclaringClass() != CallableStatement.class)
                    .toList();
            return common && !some.isEmpty() ? some : all;
        });
    }

    private static Object argument(Random random, Method method, int index) {
        Class<?> type = method.getParameterTypes()[index];
        if (method.getDeclaringClass() == DatabaseMetaData.class) {
            return index == 1 ? "src" : index == 2 ? "t" : null;
        }
        if (type == String.class) {
            return any(
                    random,
                    index == 0 && method.getName().matches("prepare.*|execute.*|addBatch")
                            ? SQL
                            : Arrays.asList("id", "v", "5", null));
        }
        if (type == int.class) {
            return method.getName().matches("createStatement|prepare.*")
                            && method.getParameterCount() > 1
                            && !method.toString().endsWith("String,int) throws java.sql.SQLException")
                    ? any(
                            random,
                            List.of(
                                    ResultSet.TYPE_SCROLL_INSENSITIVE,
                                    ResultSet.CONCUR_READ_ONLY,
                                    ResultSet.CONCUR_UPDATABLE,
                                    ResultSet.TYPE_FORWARD_ONLY))
                    : any(random, List.of(1, 1, 1, 1, 2, 2, 0, -1, 4));
        }
        Map<Class<?>, Object> samples = Map.of(
                boolean.class,
                random.nextBoolean(),
                long.class,
                2L,
                short.class,
                (short) 2,
                byte.class,
                (byte) 2,
                float.class,
                2f,
                double.class,
                2d,
                Object.class,
                4,
                String[].class,
                new String[] {"id"},
                int[].class,
                new int[] {1},
                Class.class,
                String.class);
        return type.isPrimitive() || random.nextInt(4) > 0 ? samples.get(type) : null;
    }

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String text(Object value) {
        if (value instanceof SQLException error) {
            return error.getClass().getName() + " " + error.getSQLState() + " " + error.getErrorCode() + " "
                    + String.valueOf(error.getMessage()).replaceAll("@\\p{XDigit}+", "")
                    + (error instanceof SQLWarning ? ", then " + text(error.getNextException()) : "");
        }
        if (value == null
                || value instanceof String
                || value instanceof Number
                || value instanceof Boolean
                || value.getClass().isArray()) {
            return Arrays.deepToString(new Object[] {value});
        }
        return TYPES.stream().anyMatch(type -> type.isInstance(value))
                ? "an object of JDBC's"
                : value.getClass().getName();
    }
}
