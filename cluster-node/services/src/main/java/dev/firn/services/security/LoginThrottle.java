package dev.firn.services.security;

import dev.firn.columnar.error.ErrorCode;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Slows the guessing of passwords: past a few failures in a row, each one doubles the wait before the next try. */
final class LoginThrottle {
    private static final int FREE_FAILURES = 5;
    private static final int MOST_DOUBLINGS = 8;
    private static final Duration REMEMBERED_FOR = Duration.ofMinutes(30);
    private static final int STRIPES = 64;

    private record Failures(int count, Instant last) {
        Instant nextTry() {
            return count < FREE_FAILURES
                    ? last
                    : last.plusSeconds(2L << Math.min(MOST_DOUBLINGS, count - FREE_FAILURES));
        }
    }

    private final Clock clock;
    private final Map<String, Failures> failures = new ConcurrentHashMap<>();
    private final List<Object> locks =
            Stream.generate(Object::new).limit(STRIPES).toList();

    LoginThrottle(Clock clock) {
        this.clock = clock;
    }

    /** Tries for one key run one at a time, so that a burst of them cannot outrun the count. */
    boolean attempt(String key, BooleanSupplier check) {
        synchronized (locks.get(Math.floorMod(key.hashCode(), STRIPES))) {
            Failures before = failures.get(key);
            if (before != null && clock.instant().isBefore(before.nextTry())) {
                throw ErrorCode.LOGIN_THROTTLED.error("Too many failed logins. Try again in "
                        + (Duration.between(clock.instant(), before.nextTry()).toSeconds() + 1) + " seconds.");
            } else if (check.getAsBoolean()) {
                failures.remove(key);
                return true;
            }
            Instant now = clock.instant();
            failures.values().removeIf(old -> old.last().plus(REMEMBERED_FOR).isBefore(now));
            failures.merge(key, new Failures(1, now), (old, _) -> new Failures(old.count() + 1, now));
            return false;
        }
    }
}
