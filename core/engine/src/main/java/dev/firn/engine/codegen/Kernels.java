package dev.firn.engine.codegen;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.firn.columnar.error.FirnException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;

/** Generates kernels and caches them by shape, so that the JIT's work on one query serves the next. */
public final class Kernels {
    private static final int MAX_CACHED = 4096;
    private static final ClassDesc NAME = ClassDesc.of(Kernels.class.getPackageName(), "GeneratedKernel");
    private static final MethodTypeDesc RUN = MethodTypeDesc.of(
            ConstantDescs.CD_void,
            ConstantDescs.CD_Object.arrayType(),
            ConstantDescs.CD_long.arrayType(),
            ConstantDescs.CD_int);
    private static final ClassFile FORMAT = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
            ClassHierarchyResolver.ofClassLoading(Kernels.class.getClassLoader())
                    .cached(ConcurrentHashMap::new)));
    private static final LoadingCache<Shape, Kernel> CACHE = Caffeine.newBuilder()
            .maximumSize(MAX_CACHED)
            .executor(Runnable::run)
            .build(Kernels::generate);

    private record Shape(List<Code.Slot> slots, List<Code> statements) {}

    private Kernels() {}

    /** A loop that runs each statement for each row. A statement that meets NULL is skipped. */
    public static Kernel of(List<Code.Slot> slots, List<Code> statements) {
        return CACHE.get(new Shape(List.copyOf(slots), List.copyOf(statements)));
    }

    /** Called by generated code when an attempted call has failed. */
    static void rethrowUnlessDataError(FirnException failure) {
        if (!failure.code().isDataError()) {
            throw failure;
        }
    }

    private static Kernel generate(Shape shape) throws ReflectiveOperationException {
        byte[] bytes = FORMAT.build(
                NAME,
                type -> type.withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL)
                        .withInterfaceSymbols(LoopWriter.describe(Kernel.class))
                        .withMethodBody(
                                ConstantDescs.INIT_NAME,
                                ConstantDescs.MTD_void,
                                ClassFile.ACC_PUBLIC,
                                code -> code.aload(0)
                                        .invokespecial(
                                                ConstantDescs.CD_Object,
                                                ConstantDescs.INIT_NAME,
                                                ConstantDescs.MTD_void)
                                        .return_())
                        .withMethodBody(
                                "run",
                                RUN,
                                ClassFile.ACC_PUBLIC,
                                code -> new LoopWriter(code).write(shape.slots(), shape.statements())));
        Class<?> generated =
                MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        return (Kernel) generated.getConstructor().newInstance();
    }
}
