package io.dlproxy.runtime.transfer;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A set of keys on disk, in buckets by hash, so that two sets can be compared one bucket at a time in little memory.
 * An entry is the key's hash, its length and its bytes.
 */
final class KeySpill implements AutoCloseable {
    static final int BUCKETS = 256;
    static final int MAX_KEY_BYTES = 16_000;

    private static final int HEADER = 8;
    private static final int BLOCK = 1 << 15;

    private final FileChannel file = FileChannel.open(
            Files.createTempFile("dlproxy-keys", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    private final ByteBuffer[] open = new ByteBuffer[BUCKETS];
    private final List<List<Block>> written = new ArrayList<>();

    private record Block(long position, int length) {}

    KeySpill() throws IOException {
        for (int i = 0; i < BUCKETS; i++) {
            open[i] = ByteBuffer.allocate(BLOCK);
            written.add(new ArrayList<>());
        }
    }

    void add(byte[] key, int length) throws IOException {
        long mixed = 0;
        for (int i = 0; i < length; i++) {
            mixed = mixed * 257 + key[i];
        }
        int hash = (int) ((mixed * 0x9E3779B97F4A7C15L) >>> 32);
        int bucket = hash >>> 24;
        ByteBuffer block = open[bucket];
        if (block.remaining() < HEADER + length) {
            written.get(bucket).add(new Block(file.position(), block.position()));
            block.flip();
            while (block.hasRemaining()) {
                file.write(block);
            }
            block.clear();
        }
        block.putInt(hash).putInt(length).put(key, 0, length);
    }

    private ByteBuffer bucket(int bucket) throws IOException {
        ByteBuffer all = ByteBuffer.allocate(
                written.get(bucket).stream().mapToInt(Block::length).sum() + open[bucket].position());
        for (Block block : written.get(bucket)) {
            int start = all.position();
            all.limit(start + block.length);
            while (all.hasRemaining()) {
                if (file.read(all, block.position + all.position() - start) < 0) {
                    throw new IOException("a temporary file of keys was cut short");
                }
            }
        }
        return all.limit(all.capacity()).put(open[bucket].array(), 0, open[bucket].position());
    }

    /** The keys of one bucket that only one of two sets has. */
    record Difference(List<ByteBuffer> onlyHere, List<ByteBuffer> onlyThere) {}

    /** Keys must not repeat in this set; they may in the other. */
    @SuppressWarnings("ByteBufferBackingArray") // both buffers are whole arrays
    Difference compare(KeySpill other, int bucket) throws IOException {
        ByteBuffer here = bucket(bucket);
        ByteBuffer there = other.bucket(bucket);
        int mask = Integer.highestOneBit(here.capacity() / HEADER + 1) * 2 - 1;
        int[] slots = new int[mask + 1]; // an entry's offset plus 1, negated once it is matched
        for (int at = 0; at < here.capacity(); at = end(here, at)) {
            int slot = here.getInt(at) & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = at + 1;
        }
        Difference difference = new Difference(new ArrayList<>(), new ArrayList<>());
        for (int at = 0; at < there.capacity(); at = end(there, at)) {
            boolean matched = false;
            for (int slot = there.getInt(at) & mask; slots[slot] != 0; slot = (slot + 1) & mask) {
                int entry = Math.abs(slots[slot]) - 1;
                if (here.getInt(entry) == there.getInt(at)
                        && Arrays.equals(here.array(), entry, end(here, entry), there.array(), at, end(there, at))) {
                    slots[slot] = -entry - 1;
                    matched = true;
                }
            }
            if (!matched) {
                difference.onlyThere.add(key(there, at));
            }
        }
        IntStream.of(slots).filter(slot -> slot > 0).forEach(slot -> difference.onlyHere.add(key(here, slot - 1)));
        return difference;
    }

    private static int end(ByteBuffer entries, int at) {
        return at + HEADER + entries.getInt(at + 4);
    }

    private static ByteBuffer key(ByteBuffer entries, int at) {
        return entries.slice(at + HEADER, entries.getInt(at + 4));
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
