package io.dlproxy.rewriter.dialect.sqlserver;

import io.dlproxy.catalog.ErrorCode;
import io.dlproxy.catalog.Names;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.Definitions;
import io.dlproxy.rewriter.dialect.Commands;
import io.dlproxy.rewriter.dialect.Preconditions;
import io.dlproxy.rewriter.print.Syntax;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

record SqlServerCommands(Syntax syntax) implements Commands {
    /** Microsoft's constant for snapshot isolation. */
    private static final int SNAPSHOT = 0x1000;

    /** An application lock belongs to a database, so it is taken in the table's. */
    @Override
    public List<String> lock(TableName table) {
        String database = table.database() == null ? "" : syntax.quote(table.database()) + ".";
        String resource = syntax.literal(Names.fold("dlproxy " + table.schema() + "." + table.name()));
        return List.of(
                "DECLARE @granted int;\nEXEC @granted = " + database + "sys.sp_getapplock @Resource = " + resource
                        + ", @LockMode = 'Exclusive';\n"
                        + "IF @granted < 0 THROW 50000, "
                        + syntax.literal(ErrorCode.CONCURRENT_CHANGE.raised(
                                "another load holds this table. Try again when it has ended."))
                        + ", 1;");
    }

    @Override
    public String transactionMark() {
        return "SELECT CASE WHEN @@TRANCOUNT > 0 THEN 'open' ELSE CAST(NEWID() AS varchar(36)) END";
    }

    @Override
    public boolean missesCommits(int isolation) {
        return isolation == SNAPSHOT;
    }

    /** Microsoft's driver knows nothing of a level that was set as text. */
    @Override
    public Optional<String> isolation() {
        return Optional.of(
                "SELECT CASE transaction_isolation_level WHEN 1 THEN 1 WHEN 3 THEN 4 WHEN 4 THEN 8 WHEN 5 THEN "
                        + SNAPSHOT + " ELSE 2 END FROM sys.dm_exec_sessions WHERE session_id = @@SPID");
    }

    /** With implicit transactions, BEGIN opens two levels. A session's ROWCOUNT would cut the load's writes short. */
    @Override
    public List<String> begin() {
        return List.of(
                "IF @@TRANCOUNT = 0 BEGIN BEGIN TRANSACTION; IF @@TRANCOUNT = 2 COMMIT TRANSACTION; END",
                "SET ROWCOUNT 0");
    }

    @Override
    public Optional<Savepoints> savepoints() {
        return Optional.of(
                new Savepoints("SAVE TRANSACTION dlproxy_load", "ROLLBACK TRANSACTION dlproxy_load", List.of()));
    }

    @Override
    public TableName temporary(String name) {
        return new TableName(null, null, "#" + name);
    }

    /** Not SELECT INTO, which would copy a column's IDENTITY. TABLOCK lets the insert run in parallel. */
    @Override
    public List<String> createTemporary(String table, String columns, String query) {
        return List.of(
                defineTemporary(table, columns),
                "INSERT INTO " + table + " WITH (TABLOCK)\nSELECT * FROM " + query + " AS staged");
    }

    @Override
    public String defineTemporary(String table, String columns) {
        return "CREATE TABLE " + table + " (" + columns + ")";
    }

    @Override
    public String defineTemporaryIfAbsent(String table, String columns) {
        return "IF OBJECT_ID(" + syntax.literal("tempdb.." + table) + ") IS NULL " + defineTemporary(table, columns);
    }

    @Override
    public Optional<List<String>> deleteInto(String from, String to, String columns, String condition) {
        String deleted = columns.replaceAll("\\[(?:[^]]++|]])*+]", "deleted.$0");
        return Optional.of(List.of("DELETE FROM " + from + "\nOUTPUT " + deleted + " INTO " + to + " (" + columns
                + ")\nWHERE " + condition));
    }

    /** The setting ends with its EXEC or its procedure, also if that fails. EXEC would not see a procedure's variables. */
    @Override
    public String insertWithIdentity(String table, String columns, String select, boolean stored) {
        String set = "SET IDENTITY_INSERT " + table;
        String insert = set + " ON;\n" + Commands.insert(table, columns, select);
        return stored ? insert + ";\n" + set + " OFF" : "EXEC(" + syntax.literal(insert) + ")";
    }

    /**
     * No session has a time zone. A procedure's settings end with it. SET LANGUAGE sends a notice.
     * The numbers are each option's bit in @@OPTIONS.
     */
    @Override
    public Settings settings(String zone) {
        return new Settings(
                "IF @@LANGUAGE <> N'us_english' SET LANGUAGE us_english;\nSET DATEFORMAT mdy; SET DATEFIRST 7;\n"
                        + "SET ANSI_WARNINGS, ANSI_PADDING, ANSI_NULLS, CONCAT_NULL_YIELDS_NULL ON; SET NUMERIC_ROUNDABORT OFF",
                List.of(),
                """
                SELECT CONCAT(N'SET LANGUAGE ', QUOTENAME(@@LANGUAGE), N'; SET DATEFORMAT ', date_format, N'; SET DATEFIRST ', @@DATEFIRST,
                  IIF(@@OPTIONS & 8 = 0, N'; SET ANSI_WARNINGS OFF', N''), IIF(@@OPTIONS & 16 = 0, N'; SET ANSI_PADDING OFF', N''),
                  IIF(@@OPTIONS & 32 = 0, N'; SET ANSI_NULLS OFF', N''), IIF(@@OPTIONS & 4096 = 0, N'; SET CONCAT_NULL_YIELDS_NULL OFF', N''),
                  IIF(@@OPTIONS & 8192 = 0, N'', N'; SET NUMERIC_ROUNDABORT ON'))
                FROM sys.dm_exec_sessions
                WHERE session_id = @@SPID AND (@@LANGUAGE <> N'us_english' OR date_format <> N'mdy' OR @@DATEFIRST <> 7
                  OR @@OPTIONS & (8 + 16 + 32 + 4096 + 8192) <> 8 + 16 + 32 + 4096)""");
    }

    @Override
    public Preconditions preconditions(Definitions definitions) throws SQLException {
        return new SqlServerPreconditions(syntax, definitions);
    }

    /** Not unless the database has READ_COMMITTED_SNAPSHOT on. */
    @Override
    public boolean readsOneState() {
        return false;
    }

    @Override
    public String createSchema(String name) {
        return "IF SCHEMA_ID(" + syntax.literal(name) + ") IS NULL EXEC("
                + syntax.literal("CREATE SCHEMA " + syntax.quote(name)) + ")";
    }

    @Override
    public List<String> identity(TableName table) {
        return List.of("bigint IDENTITY");
    }

    @Override
    public ColumnType text(int size) {
        return SqlServerTypes.string("nvarchar", size, null);
    }

    @Override
    public ColumnType bytes(int size) {
        return SqlServerTypes.string(size == 16 ? "binary" : "varbinary", size, null);
    }
}
