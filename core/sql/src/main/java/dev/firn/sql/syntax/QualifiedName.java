package dev.firn.sql.syntax;

import java.util.List;

/** A dotted name. Its parts are exact: unquoted ones are already in upper case. */
public record QualifiedName(List<String> parts, Position position) {
    public String last() {
        return parts.getLast();
    }

    public boolean isSimple() {
        return parts.size() == 1;
    }

    public List<String> qualifier() {
        return parts.subList(0, parts.size() - 1);
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
