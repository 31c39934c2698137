package dev.firn.columnar.partition;

import dev.firn.columnar.encoding.Compressor;
import dev.firn.columnar.store.ObjectStore;
import dev.firn.columnar.store.StoredFile;
import dev.firn.columnar.value.ByteReader;
import dev.firn.columnar.value.ByteWriter;
import java.util.BitSet;

/** A delete mask: a compressed bitmap with a bit set for each deleted row of the base, as the tail of a file. */
public final class MaskFile {
    private MaskFile() {}

    public static byte[] encode(String key, BitSet deleted) {
        byte[] bits = deleted.toByteArray();
        ByteWriter out = new ByteWriter();
        out.writeUnsigned(bits.length);
        new Compressor().write(bits, 0, bits.length, out);
        return FileTail.seal(key, out.toArray());
    }

    public static BitSet read(ObjectStore store, StoredFile file) {
        ByteReader in = new ByteReader(FileTail.read(store, file));
        byte[] bits = new byte[in.readCount()];
        Compressor.read(in, bits, 0, bits.length);
        return BitSet.valueOf(bits);
    }
}
