package dev.firn.engine.codegen;

/** A generated loop. It keeps no state: its arrays and constants come in as arguments, so queries share it. */
public interface Kernel {
    /** A slot of type long or double is read from {@code numbers}, any other from {@code objects}. */
    void run(Object[] objects, long[] numbers, int rows);
}
