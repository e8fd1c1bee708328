package io.dlproxy.tck.harness;

/** What a test may need of an engine. Each {@link Engine} declares those that it has. */
public enum Capability {
    CASCADING_DELETES("foreign keys with ON DELETE actions"),
    CASE_SENSITIVE_NAMES("names that differ only in case"),
    COMMENT_ON("COMMENT ON"),
    CREATE_TABLE_AS("CREATE TABLE … AS"),
    CROSS_DATABASE_READS("queries across databases"),
    CROSS_DATABASE_WRITES("transactions that write to several databases"),
    DATABASE_AS_QUALIFIER("two-part names that start with a database"),
    DEFERRED_CONSTRAINTS("deferred constraints"),
    DROP_CONSTRAINT("ALTER TABLE … DROP CONSTRAINT"),
    EXPLICIT_RECURSION("a WITH that is recursive only if it says so"),
    INDEX_SEEKS("plans that seek a key in an index"),
    INTERVALS("an interval type"),
    JDBC_ESCAPES("a driver that translates JDBC's function escapes"),
    KEYWORDS_AS_ALIASES("keywords as unquoted aliases"),
    LOCK_WAITS("writers that wait for a lock"),
    LOGINS("logins with rights of their own"),
    MAX_ROWS("a driver that obeys setMaxRows"),
    NESTED_TYPES("arrays and other nested types"),
    NETWORK("a server behind a socket"),
    SEARCH_PATH("a search path of schemas"),
    SELECT_INTO("SELECT … INTO"),
    SESSION_TIME_ZONE("a time zone for each session"),
    SNAPSHOT_WRITES("a snapshot that every transaction reads"),
    STORED_OFFSETS("timestamps that keep their offset"),
    STORED_PROCEDURES("stored procedures"),
    TABLE_SHORTHAND("TABLE t as a query"),
    TEMPORARY_SCHEMA("temporary tables that hide others of their name"),
    TEXT_LENGTH("text types that enforce a length"),
    TRIGGERS("triggers"),
    TRY_CAST("a TRY_CAST from text to every type"),
    UPDATABLE_CTES("writes through an alias or a CTE"),
    UPDATABLE_VIEWS("updatable views"),
    WINDOWS_TIME_ZONES("Windows names for time zones");

    /** Completes "it lacks …" in the reason for a skip. */
    final String description;

    Capability(String description) {
        this.description = description;
    }
}
