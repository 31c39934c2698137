package dev.firn.engine.codegen;

import java.lang.reflect.Method;
import java.util.List;

/**
 * The body of a loop, as a tree. A node gives a Java value or NULL, and NULL abandons its parent unless the parent says
 * otherwise. Equal trees share one generated class.
 */
public sealed interface Code {
    /** The Java type of its value. */
    Class<?> type();

    /** The number of the current row. */
    record Row() implements Code {
        @Override
        public Class<?> type() {
            return int.class;
        }
    }

    /** An argument of the kernel, the same on every row. */
    record Slot(int index, Class<?> type) implements Code {}

    /** A number that is part of the generated class. */
    record Fixed(long value, Class<?> type) implements Code {}

    record Null(Class<?> type) implements Code {}

    /** The current row's entry in an array. */
    record Element(Slot array) implements Code {
        @Override
        public Class<?> type() {
            return array.type().componentType();
        }
    }

    /**
     * The same for an array of int that is longer than the rows, read during the row before. The processor holds loads
     * back until it knows where earlier stores go, so an index for stores is wanted early. It must be the value of a
     * {@link Define} that is a statement.
     */
    record ReadAhead(Slot array) implements Code {
        @Override
        public Class<?> type() {
            return int.class;
        }
    }

    /** Sets the current row's entry in an array. */
    record Store(Slot array, Code value) implements Code {
        @Override
        public Class<?> type() {
            return void.class;
        }
    }

    /** A method call; an instance method takes its receiver first. */
    record Invoke(Method method, List<Code> arguments, Outcome outcome) implements Code {
        @Override
        public Class<?> type() {
            return method.getReturnType();
        }
    }

    /** How a call can give NULL. */
    enum Outcome {
        ALWAYS_A_VALUE,
        /** By returning Java's null. */
        MAY_RETURN_NULL,
        /** By that, or by raising a data error. */
        ATTEMPT
    }

    record Cast(Code operand, Class<?> type) implements Code {}

    /** A new array of the elements. */
    record Pack(List<Code> elements, Class<?> type) implements Code {}

    /** Java's null in place of NULL. */
    record OrJavaNull(Code operand) implements Code {
        @Override
        public Class<?> type() {
            return operand.type();
        }
    }

    /** {@code then} if the condition, a long or a boolean, is not zero. */
    record Choose(Code condition, Code then, Code otherwise) implements Code {
        @Override
        public Class<?> type() {
            return then.type();
        }
    }

    /** {@code first}, or {@code second} when that is NULL. */
    record OrElse(Code first, Code second) implements Code {
        @Override
        public Class<?> type() {
            return first.type();
        }
    }

    /** Evaluates the steps in order and gives the last one's value. */
    record Sequence(List<Code> steps) implements Code {
        @Override
        public Class<?> type() {
            return steps.getLast().type();
        }
    }

    /** Evaluates {@code value} and keeps it, NULL or not, for later {@link Variable}s of that number. */
    record Define(int variable, Code value) implements Code {
        @Override
        public Class<?> type() {
            return void.class;
        }
    }

    record Variable(int variable, Class<?> type) implements Code {}

    /** Three-valued AND ({@code decisive} 0) or OR ({@code decisive} 1), which stops at the first decisive operand. */
    record Logic(int decisive, List<Code> operands) implements Code {
        @Override
        public Class<?> type() {
            return long.class;
        }
    }

    /** A call of the one public method of that name. */
    static Code call(Class<?> owner, String method, Code... arguments) {
        return new Invoke(Methods.named(owner, method), List.of(arguments), Outcome.ALWAYS_A_VALUE);
    }
}
