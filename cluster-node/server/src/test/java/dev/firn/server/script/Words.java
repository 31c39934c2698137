package dev.firn.server.script;

/** Text cut after its first word. */
record Words(String first, String rest) {
    static Words of(String text) {
        String[] parts = text.strip().split("\\s+", 2);
        return new Words(parts[0], parts.length == 2 ? parts[1] : "");
    }
}
