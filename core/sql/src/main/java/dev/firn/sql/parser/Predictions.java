package dev.firn.sql.parser;

import dev.firn.sql.grammar.SqlParser;
import java.util.Arrays;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.dfa.DFA;

/** The decisions that the parser remembers between statements. ANTLR's own memory of them would grow for ever. */
final class Predictions {
    private static final int MAX_STATES = 20_000;

    private static volatile Predictions current = new Predictions();

    private final DFA[] decisions = new DFA[SqlParser._ATN.getNumberOfDecisions()];
    private final PredictionContextCache contexts = new PredictionContextCache();

    private Predictions() {
        Arrays.setAll(decisions, decision -> new DFA(SqlParser._ATN.getDecisionState(decision), decision));
    }

    static ParserATNSimulator simulator(SqlParser parser) {
        Predictions shared = current;
        return new ParserATNSimulator(parser, SqlParser._ATN, shared.decisions, shared.contexts);
    }

    static void forgetIfLarge() {
        int states = 0;
        for (DFA decision : current.decisions) {
            states += decision.states.size();
        }
        if (states > MAX_STATES) {
            current = new Predictions();
        }
    }
}
