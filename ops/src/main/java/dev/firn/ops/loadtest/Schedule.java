package dev.firn.ops.loadtest;

/** When operations are due. Times are seconds from the end of the warm-up, so those within it are negative. */
record Schedule(double rate, double surge, int warmUp, int seconds) {
    private static final int POINTS = 120;

    /** When the operation after one that is due at that time is due. */
    double next(double time) {
        if (time < 0) {
            return time + 1 / (rate * Math.max(0.1, 1 + time / warmUp));
        }
        return time + 1 / (time >= seconds / 4.0 && time < seconds / 2.0 ? rate * surge : rate);
    }

    /** The seconds that one point of a plot stands for. */
    int step() {
        return Math.ceilDiv(seconds, POINTS);
    }
}
