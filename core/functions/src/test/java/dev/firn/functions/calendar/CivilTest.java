package dev.firn.functions.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class CivilTest {
    @Test
    void agreesWithJavaThroughAWholeEraAndAtBothEnds() {
        for (long first : new long[] {-Civil.MAX_DAYS, -80_000, Civil.MAX_DAYS - 146_097}) {
            for (long days = first; days <= first + 146_097; days++) {
                LocalDate date = LocalDate.ofEpochDay(days);
                assertThat(Civil.fields(days))
                        .isEqualTo(new Civil.Fields(date.getYear(), date.getMonthValue(), date.getDayOfMonth()));
                assertThat(Civil.days(date.getYear(), date.getMonthValue(), date.getDayOfMonth()))
                        .isEqualTo(days);
            }
        }
    }
}
