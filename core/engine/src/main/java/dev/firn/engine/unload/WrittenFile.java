package dev.firn.engine.unload;

/** One file of an unload. */
public record WrittenFile(String folder, int number, long rows, long plainBytes, long storedBytes) {}
