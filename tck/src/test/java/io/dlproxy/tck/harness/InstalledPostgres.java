package io.dlproxy.tck.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A server of the suite's own, run by the programs of Debian's or Ubuntu's package. */
final class InstalledPostgres implements AutoCloseable {
    /** PostgreSQL refuses to run as root, so root runs it as the user that the package has made. */
    private static final boolean IS_ROOT = "root".equals(System.getProperty("user.name"));

    private static final String OWNER = "postgres";

    private final File installation;
    private final Path folder = Files.createTempDirectory("dlproxy-postgres");
    private final int port;

    InstalledPostgres(File installation) throws IOException {
        this.installation = installation;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        if (IS_ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(OWNER));
        }
        run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync");
        run("pg_ctl", "start", "--wait", "--log=log", "--options=-F -h 127.0.0.1 -k '' -p " + port);
    }

    /** The newest installation that can compile queries just in time. */
    static Optional<File> withJit() {
        return Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
                .flatMap(Stream::of)
                .filter(version -> new File(version, "lib/llvmjit.so").exists())
                .max(Comparator.naturalOrder());
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=postgres";
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(IS_ROOT ? List.of("/sbin/runuser", "-u", OWNER, "--") : List.of());
        command.addAll(List.of(new File(installation, "bin/" + program).getPath(), "--pgdata=data"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed: " + output);
        }
    }

    @Override
    public void close() throws IOException {
        run("pg_ctl", "stop", "--wait", "--mode=immediate");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
