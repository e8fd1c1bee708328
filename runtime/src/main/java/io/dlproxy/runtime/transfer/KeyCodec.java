package io.dlproxy.runtime.transfer;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Spells the keys of two servers as bytes, so that equal bytes mean equal keys. Unequal bytes decide nothing. */
final class KeyCodec {
    private enum Form {
        LONG,
        BYTES,
        TEXT
    }

    private final List<Form> forms = new ArrayList<>();

    KeyCodec(List<Column> ours, List<Column> theirs) {
        for (int i = 0; i < ours.size(); i++) {
            List<ColumnType> both = List.of(ours.get(i).type(), theirs.get(i).type());
            boolean whole = both.stream().allMatch(type -> type.kind() == Kind.INTEGER && type.size() <= 19);
            forms.add(whole ? Form.LONG : both.get(0).kind() == Kind.BINARY ? Form.BYTES : Form.TEXT);
        }
    }

    /** Whether unequal bytes do mean unequal keys. */
    boolean isExact() {
        return forms.stream().allMatch(form -> form == Form.LONG);
    }

    /** Reads all rows into the spill. */
    void spill(ResultSet rows, KeySpill spill, String table) throws SQLException, IOException {
        ByteBuffer key = ByteBuffer.allocate(KeySpill.MAX_KEY_BYTES);
        Form[] parts = forms.toArray(Form[]::new);
        while (rows.next()) {
            key.clear();
            for (int i = 0; i < parts.length; i++) {
                if (parts[i] == Form.LONG) {
                    key.putLong(rows.getLong(i + 1));
                } else {
                    byte[] bytes = parts[i] == Form.BYTES
                            ? rows.getBytes(i + 1)
                            : Objects.toString(rows.getString(i + 1), "").getBytes(StandardCharsets.UTF_8);
                    if (bytes != null && bytes.length > KeySpill.MAX_KEY_BYTES / parts.length - Long.BYTES) {
                        throw ErrorCode.INVALID_KEY.exception(table + " has a key of " + bytes.length
                                + " bytes, too long to compare across servers. Check `key:`.");
                    }
                    key.putShort((short) (bytes == null ? 0 : bytes.length)).put(bytes == null ? new byte[0] : bytes);
                }
                if (rows.wasNull()) {
                    throw ErrorCode.INVALID_KEY.exception(
                            table + " has a row with the key ("
                                    + rows.getMetaData().getColumnLabel(i + 1)
                                    + "=NULL). A key cannot be NULL: correct the row, or read the source through a view that leaves it out.");
                }
            }
            spill.add(key.array(), key.position());
        }
    }

    /** Each part as a string, or as bytes. */
    List<Object> decode(ByteBuffer key) {
        List<Object> parts = new ArrayList<>();
        for (Form form : forms) {
            if (form == Form.LONG) {
                parts.add(Long.toString(key.getLong()));
            } else {
                byte[] bytes = new byte[key.getShort()];
                key.get(bytes);
                parts.add(form == Form.BYTES ? bytes : new String(bytes, StandardCharsets.UTF_8));
            }
        }
        return parts;
    }
}
