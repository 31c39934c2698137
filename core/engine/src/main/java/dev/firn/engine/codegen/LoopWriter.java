package dev.firn.engine.codegen;

import dev.firn.columnar.error.FirnException;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes the body of {@link Kernel#run}. Each node's value goes into a local of its own and the stack is empty between
 * nodes, so any of them can jump away when it meets NULL. The JIT removes the copies.
 */
final class LoopWriter {
    private static final int NO_VALUE = -1;
    private static final int OBJECTS = 1;
    private static final int NUMBERS = 2;
    private static final int ROWS = 3;

    private record Kept(int value, int present) {}

    private final CodeBuilder out;
    private final int row;
    private final Map<Code.Slot, Integer> slots = new HashMap<>();
    private final Map<Code.ReadAhead, Integer> entriesAhead = new HashMap<>();
    private final Map<Integer, Kept> variables = new HashMap<>();

    LoopWriter(CodeBuilder out) {
        this.out = out;
        this.row = out.allocateLocal(TypeKind.INT);
    }

    static ClassDesc describe(Class<?> type) {
        return type.describeConstable().orElseThrow();
    }

    void write(List<Code.Slot> arguments, List<Code> statements) {
        arguments.forEach(this::loadSlot);
        for (Code statement : statements) {
            if (statement instanceof Code.Define(int _, Code.ReadAhead ahead)) {
                out.aload(Objects.requireNonNull(slots.get(ahead.array())))
                        .iconst_0()
                        .iaload();
                entriesAhead.put(ahead, keep(int.class));
            }
        }
        Label end = out.newLabel();
        out.iconst_0().istore(row);
        Label top = out.newBoundLabel();
        out.iload(row).iload(ROWS).if_icmpge(end);
        for (Code statement : statements) {
            Label next = out.newLabel();
            emit(statement, next);
            out.labelBinding(next);
        }
        out.iinc(row, 1).goto_(top).labelBinding(end).return_();
    }

    private void loadSlot(Code.Slot slot) {
        if (slot.type().isPrimitive()) {
            out.aload(NUMBERS).loadConstant(slot.index()).laload();
            if (slot.type() == double.class) {
                invoke(Methods.named(Double.class, "longBitsToDouble"));
            }
        } else {
            out.aload(OBJECTS).loadConstant(slot.index()).aaload().checkcast(describe(slot.type()));
        }
        slots.put(slot, keep(slot.type()));
    }

    /** Emits a node and gives the local that holds its value. */
    private int emit(Code code, Label onNull) {
        return switch (code) {
            case Code.Row _ -> row;
            case Code.Slot slot -> Objects.requireNonNull(slots.get(slot));
            case Code.Fixed(long value, Class<?> type) -> fixed(value, type);
            case Code.Null(Class<?> type) -> {
                int unused = fixed(0, type);
                out.goto_(onNull);
                yield unused;
            }
            case Code.Element(Code.Slot array) -> {
                out.aload(emit(array, onNull)).iload(row).arrayLoad(TypeKind.from(code.type()));
                yield keep(code.type());
            }
            case Code.ReadAhead ahead -> {
                int next = Objects.requireNonNull(entriesAhead.get(ahead));
                out.iload(next);
                int current = keep(int.class);
                out.aload(emit(ahead.array(), onNull))
                        .iload(row)
                        .iconst_1()
                        .iadd()
                        .iaload()
                        .istore(next);
                yield current;
            }
            case Code.Store(Code.Slot array, Code value) -> {
                int local = emit(value, onNull);
                out.aload(emit(array, onNull)).iload(row);
                load(value.type(), local).arrayStore(TypeKind.from(value.type()));
                yield NO_VALUE;
            }
            case Code.Invoke call -> call(call, onNull);
            case Code.Cast(Code operand, Class<?> type) -> cast(operand, type, onNull);
            case Code.Pack pack -> pack(pack, onNull);
            case Code.OrJavaNull(Code operand) ->
                emit(new Code.OrElse(operand, new Code.Fixed(0, code.type())), onNull);
            case Code.Choose choose -> choose(choose, onNull);
            case Code.OrElse(Code first, Code second) -> {
                Label otherwise = out.newLabel();
                yield either(first, otherwise, otherwise, second, onNull);
            }
            case Code.Sequence(List<Code> steps) -> {
                int last = NO_VALUE;
                for (Code step : steps) {
                    last = emit(step, onNull);
                }
                yield last;
            }
            case Code.Define define -> define(define);
            case Code.Variable variable -> {
                Kept kept = Objects.requireNonNull(variables.get(variable.variable()));
                out.iload(kept.present()).ifeq(onNull);
                yield kept.value();
            }
            case Code.Logic logic -> logic(logic, onNull);
        };
    }

    private int call(Code.Invoke call, Label onNull) {
        int[] locals = emitAll(call.arguments(), onNull);
        Label start = out.newBoundLabel();
        for (int index = 0; index < locals.length; index++) {
            load(call.arguments().get(index).type(), locals[index]);
        }
        invoke(call.method());
        int result = keep(call.type());
        if (call.outcome() == Code.Outcome.ATTEMPT) {
            Label succeeded = out.newLabel();
            Label handler = out.goto_(succeeded).newBoundLabel();
            ClassDesc failure = describe(FirnException.class);
            out.exceptionCatch(start, handler, handler, failure)
                    .invokestatic(
                            describe(Kernels.class),
                            "rethrowUnlessDataError",
                            MethodTypeDesc.of(describe(void.class), failure))
                    .goto_(onNull)
                    .labelBinding(succeeded);
        }
        if (call.outcome() != Code.Outcome.ALWAYS_A_VALUE && !call.type().isPrimitive()) {
            out.aload(result).ifnull(onNull);
        }
        return result;
    }

    private int cast(Code operand, Class<?> type, Label onNull) {
        load(operand.type(), emit(operand, onNull));
        if (type.isPrimitive()) {
            out.conversion(
                    TypeKind.from(operand.type()).asLoadable(),
                    TypeKind.from(type).asLoadable());
        } else {
            out.checkcast(describe(type));
        }
        return keep(type);
    }

    private int pack(Code.Pack pack, Label onNull) {
        int[] locals = emitAll(pack.elements(), onNull);
        Class<?> element = pack.type().componentType();
        out.loadConstant(locals.length);
        if (element.isPrimitive()) {
            out.newarray(TypeKind.from(element));
        } else {
            out.anewarray(describe(element));
        }
        for (int index = 0; index < locals.length; index++) {
            out.dup().loadConstant(index);
            load(element, locals[index]).arrayStore(TypeKind.from(element));
        }
        return keep(pack.type());
    }

    private int choose(Code.Choose choose, Label onNull) {
        Label otherwise = out.newLabel();
        Code condition = choose.condition();
        load(condition.type(), emit(condition, onNull));
        if (condition.type() == long.class) {
            out.l2i();
        }
        out.ifeq(otherwise);
        return either(choose.then(), onNull, otherwise, choose.otherwise(), onNull);
    }

    /** Emits {@code first}, then {@code second} under its label, both into one local. */
    private int either(Code first, Label firstIsNull, Label secondStart, Code second, Label secondIsNull) {
        Class<?> type = first.type();
        Label done = out.newLabel();
        int result = type == void.class ? NO_VALUE : out.allocateLocal(kind(type));
        copy(type, emit(first, firstIsNull), result);
        out.goto_(done).labelBinding(secondStart);
        copy(type, emit(second, secondIsNull), result);
        out.labelBinding(done);
        return result;
    }

    private int define(Code.Define define) {
        Class<?> type = define.value().type();
        Kept kept = new Kept(fixed(0, type), fixed(0, boolean.class));
        Label done = out.newLabel();
        copy(type, emit(define.value(), done), kept.value());
        out.iconst_1().istore(kept.present()).labelBinding(done);
        variables.put(define.variable(), kept);
        return NO_VALUE;
    }

    private int logic(Code.Logic logic, Label onNull) {
        int result = fixed(logic.decisive(), long.class);
        int sawNull = fixed(0, boolean.class);
        Label decided = out.newLabel();
        for (Code operand : logic.operands()) {
            Label isNull = out.newLabel();
            Label next = out.newLabel();
            out.lload(emit(operand, isNull))
                    .l2i()
                    .branch(logic.decisive() == 0 ? Opcode.IFEQ : Opcode.IFNE, decided)
                    .goto_(next);
            out.labelBinding(isNull).iconst_1().istore(sawNull).labelBinding(next);
        }
        out.iload(sawNull).ifne(onNull);
        out.loadConstant(1L - logic.decisive()).lstore(result).labelBinding(decided);
        return result;
    }

    private int[] emitAll(List<Code> nodes, Label onNull) {
        int[] locals = new int[nodes.size()];
        for (int index = 0; index < locals.length; index++) {
            locals[index] = emit(nodes.get(index), onNull);
        }
        return locals;
    }

    private int fixed(long value, Class<?> type) {
        if (type == void.class) {
            return NO_VALUE;
        }
        switch (kind(type)) {
            case REFERENCE -> out.aconst_null();
            case LONG -> out.loadConstant(value);
            case DOUBLE -> out.loadConstant((double) value);
            default -> out.loadConstant((int) value);
        }
        return keep(type);
    }

    private void invoke(Method method) {
        Class<?> owner = method.getDeclaringClass();
        MethodTypeDesc signature = MethodTypeDesc.of(
                describe(method.getReturnType()),
                Arrays.stream(method.getParameterTypes())
                        .map(LoopWriter::describe)
                        .toList());
        Opcode opcode = Modifier.isStatic(method.getModifiers())
                ? Opcode.INVOKESTATIC
                : owner.isInterface() ? Opcode.INVOKEINTERFACE : Opcode.INVOKEVIRTUAL;
        out.invoke(opcode, describe(owner), method.getName(), signature, owner.isInterface());
    }

    /** Moves the top of the stack into a new local. */
    private int keep(Class<?> type) {
        if (type == void.class) {
            return NO_VALUE;
        }
        int local = out.allocateLocal(kind(type));
        out.storeLocal(kind(type), local);
        return local;
    }

    private void copy(Class<?> type, int from, int to) {
        if (type != void.class) {
            load(type, from).storeLocal(kind(type), to);
        }
    }

    private CodeBuilder load(Class<?> type, int local) {
        return out.loadLocal(kind(type), local);
    }

    private static TypeKind kind(Class<?> type) {
        return TypeKind.from(type).asLoadable();
    }
}
