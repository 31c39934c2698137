package dev.firn.sql.command;

import java.util.List;

/** What a SET or UNSET clause names. */
public record Settings(List<Option> set, List<String> unset) {}
