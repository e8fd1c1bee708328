package io.dlproxy.tck.harness;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Enough of the TDS protocol to let one client log in without encryption, and to answer each query with no rows, but that for its schema. */
public final class EmptySqlServer implements AutoCloseable {
    private static final int HEADER = 8;
    private static final int PRELOGIN = 0x12;
    private static final int LOGIN = 0x10;

    /** The offsets of two options, then their values: version 13.0, and that encryption is not supported. */
    private static final String GREETING = "00000b0006" + "0100110001" + "ff" + "0d0000000000" + "02";

    private static final String DATABASE_D = "e3050001" + "016400" + "00";
    private static final String LATIN1_COLLATION = "e3080007" + "050904d00034" + "00";
    private static final String LOGIN_ACCEPTED = "ad0a0001" + "74000004" + "00" + "0d000000";
    private static final String ONE_TEXT_COLUMN = "810100" + "00000000" + "0100" + "e71400" + "0904d00034" + "00";
    private static final String ROW_DBO = "d1" + "0600" + "640062006f00";
    private static final String DONE = "fd" + "0000" + "c100" + "0000000000000000";

    private final ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    private final List<String> requests = new CopyOnWriteArrayList<>();

    public EmptySqlServer() throws IOException {
        Thread thread = new Thread(this::serve);
        thread.setDaemon(true);
        thread.start();
    }

    public String url() {
        return "jdbc:sqlserver://127.0.0.1:" + socket.getLocalPort() + ";user=u;password=p;socketTimeout=60000";
    }

    /** Each request's bytes as text, in which the SQL of a plain statement comes last. */
    public List<String> requests() {
        return requests;
    }

    private void serve() {
        try (Socket client = socket.accept()) {
            DataInputStream in = new DataInputStream(client.getInputStream());
            while (true) {
                String tokens = switch (read(in)) {
                    case PRELOGIN -> GREETING;
                    case LOGIN -> DATABASE_D + LATIN1_COLLATION + LOGIN_ACCEPTED + DONE;
                    default -> ONE_TEXT_COLUMN + (asksForSchema() ? ROW_DBO : "") + DONE;
                };
                int length = HEADER + tokens.length() / 2;
                client.getOutputStream().write(HexFormat.of().parseHex("0401%04x00000100%s".formatted(length, tokens)));
            }
        } catch (IOException clientLeft) {
            // There is no other.
        }
    }

    private boolean asksForSchema() {
        return requests.get(requests.size() - 1).endsWith("SELECT SCHEMA_NAME()");
    }

    /** Reads the packets of one request, and gives its type. */
    private int read(DataInputStream in) throws IOException {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        byte[] header = new byte[HEADER];
        do {
            in.readFully(header);
            body.write(in.readNBytes(ByteBuffer.wrap(header).getChar(2) - HEADER));
        } while ((header[1] & 1) == 0); // the bit that marks the last packet
        requests.add(body.toString(UTF_16LE));
        return header[0];
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
