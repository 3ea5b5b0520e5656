package dev.holdall.duckdb;

import dev.holdall.engine.HoldallException;
import dev.holdall.spi.Task;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What users expect to last from one call to the next, although each has its own connection: views, settings and
 * variables. Immutable, so that a lazy query keeps the session that it was written in.
 *
 * @param views by {@link Sql#key}
 * @param settings for each setting or variable, the statement that sets it
 */
record Session(Database database, Map<String, View> views, Map<String, String> settings) {
    // These only save the queries that find out what a script has changed, where it cannot have changed that.
    private static final Pattern MAY_SET = Pattern.compile("(?i)\\b(set|reset|use|pragma)\\b");
    private static final Pattern MAY_BEGIN = Pattern.compile("(?i)\\b(begin|start)\\b");
    private static final Pattern MAY_DROP = Pattern.compile("(?i)\\bdrop\\b");

    record View(String name, Feed feed) {}

    /** What a script has done to its session: a null setting has been reset. */
    record Change(List<String> droppedViews, Map<String, @Nullable String> settings) {}

    Session with(String name, @Nullable Feed view) {
        Map<String, View> changed = new HashMap<>(views);
        changed.compute(Sql.key(name), (key, old) -> view == null ? null : new View(name, view));
        return new Session(database, changed, settings);
    }

    Session with(Change change) {
        Map<String, View> keptViews = new HashMap<>(views);
        change.droppedViews.forEach(keptViews::remove);
        Map<String, String> changed = new LinkedHashMap<>(settings);
        change.settings.forEach((name, statement) -> changed.compute(name, (key, old) -> statement));
        return new Session(database, keptViews, changed);
    }

    /** A call for a load, which sees the settings and no views. Close it. */
    Call load() {
        return new Session(database, Map.of(), settings).call(null, false, "");
    }

    /** A call that sees this session. Close it. The other parameters are as for {@link Call#view}. */
    Call call(@Nullable Task task, boolean settled, String statement) {
        Call call = database.call(task);
        try {
            settings.values().forEach(call::execute);
            views.values().forEach(view -> call.view(view.name, view.feed, settled, statement));
            return call;
        } catch (RuntimeException | Error e) {
            call.close();
            throw e;
        }
    }

    Change execute(String script, Parameters parameters) {
        try (Call call = call(null, true, script)) {
            Map<String, String> before = MAY_SET.matcher(script).find() ? settings(call) : null;
            call.execute(script, parameters);
            if (MAY_BEGIN.matcher(script).find() && isInTransaction(call)) {
                throw new HoldallException(
                        "A transaction cannot span several calls of execute, so this one was rolled back. Put BEGIN, its statements and COMMIT into one script");
            }
            Map<String, @Nullable String> changed = new HashMap<>();
            if (before != null) {
                Map<String, String> after = settings(call);
                before.keySet().forEach(name -> changed.put(name, null));
                changed.putAll(after);
                changed.keySet()
                        .removeIf(name ->
                                after.containsKey(name) && after.get(name).equals(before.get(name)));
            }
            Map<String, View> dropped = new HashMap<>();
            if (!views.isEmpty() && MAY_DROP.matcher(script).find()) {
                dropped.putAll(views);
                call.strings("SELECT view_name FROM duckdb_views() WHERE database_name = 'temp'")
                        .forEach(name -> dropped.remove(Sql.key(name)));
            }
            return new Change(List.copyOf(dropped.keySet()), changed);
        }
    }

    /** Outside a transaction, each statement gets one of its own. */
    private static boolean isInTransaction(Call call) {
        return call.strings("SELECT txid_current()").equals(call.strings("SELECT txid_current()"));
    }

    /** The connection's own settings. "schema" only repeats the start of "search_path". */
    private static Map<String, String> settings(Call call) {
        Map<String, String> statements = new HashMap<>();
        call.list(
                        """
                        SELECT 'SET ' || name, value, 'VARCHAR' FROM duckdb_settings()
                        WHERE scope = 'LOCAL' AND name <> 'schema' AND value IS NOT NULL
                        UNION ALL
                        SELECT 'SET VARIABLE "' || replace(name, '"', '""') || '"', value, type FROM duckdb_variables()
                        WHERE value IS NOT NULL AND type <> '"NULL"'
                        """,
                        Parameters.NONE,
                        row -> Map.entry(row.getString(1), Sql.cast(Sql.literal(row.getString(2)), row.getString(3))))
                .forEach(each -> statements.put(each.getKey(), each.getKey() + " = " + each.getValue()));
        return statements;
    }
}
