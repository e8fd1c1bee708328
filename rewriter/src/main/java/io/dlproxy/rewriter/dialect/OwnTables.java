package io.dlproxy.rewriter.dialect;

import io.dlproxy.catalog.TableName;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an engine needs to keep dlproxy's own tables, which are in the schema {@code dlproxy} of a database. */
public interface OwnTables {
    /** The fact that the login may create tables there, and the schema if that is missing. */
    String MAY_CREATE = "CREATE";

    /** Precedes the name of a table that exists. */
    String EXISTS = "EXISTS";

    /** Each precedes the name of a table on which the login has that right. */
    List<String> RIGHTS = List.of("SELECT", "INSERT", "UPDATE", "DELETE");

    /** A query for those facts, one to a row, of the tables whose names are LIKE one of the patterns. */
    String facts(@Nullable String database, List<String> patterns);

    /** The statements that keep two loads from creating the same table at once. */
    List<String> lock(@Nullable String database);

    /** Does nothing if the table exists. {@code elements} are its columns and constraints. */
    String createTable(TableName name, String elements);

    /** They do nothing if the sequence exists. */
    List<String> createSequence(TableName name);

    String nextValue(TableName sequence);

    /** The name of the login, which no change of role alters. */
    String login();

    /** The time in UTC, in a row of the log whose {@code started_at} was so long ago. */
    String now(Duration sinceStart);

    /** The statement by which an owner lets a login use the tables. */
    String grant();
}
