package dev.partita.sql.txn;

import dev.partita.store.request.Condition;
import dev.partita.store.request.Edit;
import java.util.List;

/**
 * What a change needs of one attribute and does to it, where that is less than the whole: {@code
 * SET items[0].qty = 9} leaves the rest of {@code items} to other writers.
 *
 * @param conditions that the parts which it depends on are as they were read
 */
public record PartialChange(List<Condition> conditions, List<Edit> edits) {}
