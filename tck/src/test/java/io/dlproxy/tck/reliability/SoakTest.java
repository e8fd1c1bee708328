package io.dlproxy.tck.reliability;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.dlproxy.tck.harness.Capability;
import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;
import io.dlproxy.tck.harness.Rows;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * 64 threads share a pool. All keys of a source always hold one version, which only rises, so any mixed, missing, stale or
 * foreign row shows. That needs statements that read a snapshot, which SQL Server's by default do not.
 */
class SoakTest {
    private static final int SECONDS = Integer.getInteger("tck.soak.seconds", 3);
    private static final int THREADS = 64;
    private static final int POOL = 16;
    private static final int OBJECTS = 4;
    private static final int KEYS = 10;

    private final Map<String, AtomicLong> done = new ConcurrentSkipListMap<>();
    private final List<AtomicInteger> extracted =
            Stream.generate(AtomicInteger::new).limit(OBJECTS).toList();
    private final List<AtomicInteger> loaded =
            Stream.generate(AtomicInteger::new).limit(OBJECTS).toList();
    private final Set<Connection> physical = ConcurrentHashMap.newKeySet();

    private static String catalog(int edit) {
        return IntStream.range(0, OBJECTS)
                .mapToObj("  t%1$d: {key: [id], source: src.t%1$d, landing: lda.t%1$d, psa: psa.t%1$d}\n"::formatted)
                .collect(joining(
                        "",
                        "objects:\n",
                        "views: {dw.report: PSA_CURRENT(t0), dw.report_%06d: PSA_CURRENT(t1)}\n".formatted(edit)));
    }

    @EngineTest({Engine.DUCKDB, Engine.POSTGRESQL})
    void noRowIsWrongAndNothingGrows(Db db) throws Exception {
        Path file = db.catalog(catalog(0));
        for (int i = 0; i < OBJECTS; i++) {
            int owner = i;
            db.psa("t" + i, "id", "id int NOT NULL, v int, t int");
            db.run(
                    "CREATE TABLE src.t" + i + " (id int, v int, t int)",
                    "CREATE TABLE lda.t" + i + " (id int, v int, t int, " + Db.TECHNICAL + ")");
            db.insertAll(
                    "src.t" + i,
                    IntStream.range(0, KEYS)
                            .mapToObj(id -> Db.row(id, 0, owner))
                            .toList());
            db.call("LOAD(t" + i + ")", KEYS + "|0|0");
        }
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(db.url());
        config.setMaximumPoolSize(POOL);
        config.setConnectionTimeout(120_000);
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try (HikariDataSource pool = new HikariDataSource(config)) {
            work(threads, pool, db, file, SECONDS / 3);
            long heap = heap();
            int threadCount = Thread.activeCount();
            work(threads, pool, db, file, SECONDS - SECONDS / 3);
            long heapAfter = heap();
            System.out.printf(
                    "Soak on %s for %d s: %s; heap %d to %d MB, threads %d to %d, %d connections%n",
                    db.engine,
                    SECONDS,
                    done,
                    heap >> 20,
                    heapAfter >> 20,
                    threadCount,
                    Thread.activeCount(),
                    physical.size());
            assertThat(heapAfter).isLessThan(heap + (24 << 20));
            assertThat(Thread.activeCount())
                    .isLessThanOrEqualTo(threadCount + 3); // the pool's and the driver's come and go
            assertThat(physical).hasSizeLessThanOrEqualTo(POOL);
            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
        } finally {
            threads.shutdownNow();
        }
        for (int i = 0; i < OBJECTS; i++) {
            db.expect("SELECT v FROM psa.t" + i + " GROUP BY v HAVING COUNT(*) <> " + KEYS);
        }
        new Depot(db.connection()).expectNothingLeft();
    }

    private static long heap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private void work(ExecutorService threads, HikariDataSource pool, Db db, Path file, int seconds) throws Exception {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        List<Callable<Object>> workers = IntStream.range(0, THREADS)
                .mapToObj(seed -> (Callable<Object>) () -> {
                    Random random = new Random(1000L * seconds + 7919L * seed);
                    while (System.nanoTime() < end) {
                        try (Connection connection = pool.getConnection()) {
                            physical.add(connection.unwrap(Connection.class));
                            done.computeIfAbsent(step(db, connection, file, random), kind -> new AtomicLong())
                                    .incrementAndGet();
                        }
                    }
                    return null;
                })
                .toList();
        for (Future<Object> worker : threads.invokeAll(workers, seconds + 180L, TimeUnit.SECONDS)) {
            worker.get();
        }
    }

    private String step(Db db, Connection connection, Path file, Random random) throws Exception {
        int object = random.nextInt(OBJECTS);
        int kind = random.nextInt(100);
        if (kind < 45) {
            int number = random.nextInt();
            assertThat(Rows.of(connection, "SELECT " + number + ", 'dlproxy'")).containsExactly(number + "|dlproxy");
            return "plain";
        }
        if (kind < 92) {
            int least = loaded.get(object).get();
            List<String> rows = Rows.of(
                    connection,
                    "SELECT t, COUNT(*), v FROM " + (object == 0 ? "dw.report" : "PSA_CURRENT(t" + object + ")")
                            + " WHERE id >= ? AND id > -" + (1 + random.nextInt(1000)) + " GROUP BY t, v",
                    0);
            assertThat(rows).singleElement().asString().startsWith(object + "|" + KEYS + "|");
            assertThat(Integer.parseInt(rows.get(0).replaceAll(".*\\|", "")))
                    .isBetween(least, extracted.get(object).get());
            return "virtual";
        }
        if (kind < 97) {
            return load(db, connection, object);
        }
        Files.move(
                Files.writeString(Files.createTempFile(db.folder, "edit", ".yaml"), catalog(random.nextInt(1_000_000))),
                file,
                StandardCopyOption.ATOMIC_MOVE);
        return "edits";
    }

    private String load(Db db, Connection connection, int object) throws SQLException {
        int version;
        synchronized (extracted.get(object)) {
            version = extracted.get(object).incrementAndGet();
            Depot.run(connection, "UPDATE src.t" + object + " SET v = " + version);
        }
        try {
            Depot.run(connection, "CALL dlproxy.LOAD(t" + object + ")");
        } catch (SQLException lost) {
            if (db.has(Capability.LOCK_WAITS) || !lost.getMessage().contains("dlproxy is loading")) {
                throw lost;
            }
            return "loads that gave way";
        }
        loaded.get(object).accumulateAndGet(version, Math::max);
        return "loads";
    }
}
