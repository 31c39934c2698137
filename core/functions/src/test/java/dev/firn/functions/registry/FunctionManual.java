package dev.firn.functions.registry;

import dev.firn.functions.signature.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes {@code docs/functions.md} from the declarations. */
final class FunctionManual {
    private static final String INTRODUCTION = """
            # Functions

            This page is generated from the functions' declarations. Names and behaviour follow Snowflake's, and
            [differences](differences.md) lists where they do not. Window and context functions are described with
            the statements that use them. Geospatial, encryption, collation, vector and AI functions are refused by name.

            In a signature, `?` marks an optional argument, `= x` a default and `...` a repeated argument. An argument
            without a type can have any that makes sense. A NULL argument gives NULL unless the description says
            otherwise, and aggregates skip NULL.
            """;

    private FunctionManual() {}

    static String markdown() {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        for (Families.Family family : Families.ALL) {
            page.append("\n## ").append(family.title()).append("\n\n| Function | Gives |\n|---|---|\n");
            Map<String, List<Signature>> byName = new TreeMap<>();
            for (Class<?> owner : family.classes()) {
                for (Signature signature : Signature.declaredIn(owner)) {
                    byName.computeIfAbsent(signature.names().getFirst(), _ -> new ArrayList<>())
                            .add(signature);
                }
            }
            byName.values().forEach(signatures -> page.append(row(signatures)));
        }
        return page.toString();
    }

    private static String row(List<Signature> signatures) {
        String name = signatures.getFirst().names().getFirst();
        String forms = signatures.stream()
                .map(signature ->
                        "`" + name + signature.text().substring(signature.text().indexOf('(')) + "`")
                .map(form -> form.replaceAll("(, )?@\\w+", ""))
                .distinct()
                .collect(Collectors.joining("<br>"));
        String description = signatures.stream()
                .map(Signature::doc)
                .filter(doc -> !doc.isEmpty())
                .distinct()
                .collect(Collectors.joining(" "));
        if (description.isEmpty()) {
            throw new IllegalStateException(name + " has no description");
        }
        String synonyms = signatures.stream()
                .flatMap(signature -> signature.names().stream().skip(1))
                .distinct()
                .collect(Collectors.joining(", "));
        String text = description + (synonyms.isEmpty() ? "" : " Also " + synonyms + ".");
        return "| " + forms.replace("|", "\\|") + " | " + text.replace("|", "\\|") + " |\n";
    }
}
