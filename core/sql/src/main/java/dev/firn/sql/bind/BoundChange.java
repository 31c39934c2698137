package dev.firn.sql.bind;

import dev.firn.sql.catalog.Relation;
import dev.firn.sql.plan.Plan;
import java.util.List;

/**
 * The plan of a statement that changes a table.
 *
 * <p>An INSERT's gives every column of the table. The others give the row's id (NULL for a new row), what happens to it
 * (0 insert, 1 update, 2 delete), its value for each of {@code updatedFields}, and then, if the statement can insert, every
 * column of the table.
 *
 * @param failOnDuplicates whether it is an error to update one row twice
 */
public record BoundChange(Relation.Table table, Plan plan, List<Integer> updatedFields, boolean failOnDuplicates) {}
