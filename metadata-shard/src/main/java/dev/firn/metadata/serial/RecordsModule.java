package dev.firn.metadata.serial;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.introspect.VisibilityChecker;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import com.fasterxml.jackson.databind.jsontype.TypeResolverBuilder;
import com.fasterxml.jackson.databind.jsontype.impl.StdTypeResolverBuilder;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.firn.columnar.value.Bytes;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Teaches Jackson Firn's records, so that they need no annotations. A value of a sealed interface, such as an
 * expression or a plan, is written under its record's name, and only the permitted records are ever read.
 */
public final class RecordsModule extends SimpleModule {
    public RecordsModule() {
        setMixInAnnotation(Bytes.class, BytesAsArray.class);
    }

    @Override
    public void setupModule(SetupContext context) {
        super.setupModule(context);
        context.insertAnnotationIntrospector(new SealedRecords());
    }

    /** A slice is written without the rest of the array that it lies in. */
    interface BytesAsArray {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Bytes of(byte[] array) {
            return Bytes.of(array);
        }

        @JsonValue
        byte[] toArray();
    }

    private static final class SealedRecords extends NopAnnotationIntrospector {
        @Override
        public @Nullable TypeResolverBuilder<?> findTypeResolver(
                MapperConfig<?> config, AnnotatedClass type, JavaType base) {
            return isSealedInterface(type.getRawType())
                    ? new StdTypeResolverBuilder()
                            .init(JsonTypeInfo.Id.NAME, null)
                            .inclusion(JsonTypeInfo.As.WRAPPER_OBJECT)
                    : null;
        }

        @Override
        public @Nullable List<NamedType> findSubtypes(Annotated type) {
            return isSealedInterface(type.getRawType())
                    ? Arrays.stream(type.getRawType().getPermittedSubclasses())
                            .map(permitted -> new NamedType(permitted, permitted.getSimpleName()))
                            .toList()
                    : null;
        }

        /** A record's {@code isEmpty} and the like are derived, not state. */
        @Override
        public VisibilityChecker<?> findAutoDetectVisibility(AnnotatedClass type, VisibilityChecker<?> checker) {
            return type.getRawType().isRecord()
                    ? checker.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE)
                    : checker;
        }

        private static boolean isSealedInterface(Class<?> type) {
            return type.isInterface() && type.isSealed() && type.getName().startsWith("dev.firn.");
        }
    }
}
