package io.dlproxy.tck.harness;

import static io.dlproxy.catalog.table.ColumnType.UNBOUNDED;

import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.table.Column;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.catalog.table.Index;
import io.dlproxy.catalog.table.Table;
import io.dlproxy.rewriter.dialect.OwnTables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The tables of a small warehouse as an engine would describe them, without a database. */
public final class SampleTables extends Serverless {
    private static final String CUSTOMER = ", credit [EUR] money, since datetime, category_id int";
    private static final String SOURCE = "id int, name varchar" + CUSTOMER;
    private static final String STORED = "id int, name nvarchar" + CUSTOMER;
    private static final String TECHNICAL =
            ", INSCRIPTION_TIMESTAMP timestamp, SOURCE_TIMESTAMP timestamp, CHANGE_DATA_INDICATOR char, CHECKSUM hash";

    /** Each table's columns, and after a semicolon its primary key. */
    private static final Map<String, String> TABLES = Map.ofEntries(
            Map.entry("src.customer", SOURCE),
            Map.entry("src.keyed", SOURCE + "; id"),
            Map.entry("src.changes", SOURCE + ", changed datetime, seq int, op char"),
            Map.entry("lda.customer", STORED + TECHNICAL),
            Map.entry("psa.customer", STORED + TECHNICAL + "; id, INSCRIPTION_TIMESTAMP"),
            Map.entry("psa.heap", STORED + TECHNICAL),
            Map.entry("psa.category", "id int, name nvarchar" + TECHNICAL),
            Map.entry("psa.sale", "id int, customer_id int" + TECHNICAL + "; id, INSCRIPTION_TIMESTAMP"),
            Map.entry("ods.customer", SOURCE + ", is_deleted flag"),
            Map.entry("edw.customer", SOURCE + "; id"),
            Map.entry("del.customer", SOURCE),
            Map.entry("stg.route", "code varchar, name varchar, station varchar"),
            Map.entry("dw.route", "id int, code varchar, name varchar, station_id int; id"),
            Map.entry("dw.station", "id int, name varchar; id"));

    private final Map<String, ColumnType> types;

    public SampleTables(Engine engine) {
        this.types = switch (engine) {
            case SQLSERVER -> sqlServerTypes();
            case POSTGRESQL -> postgresTypes();
            case DUCKDB -> duckDbTypes();
        };
    }

    private static Map<String, ColumnType> sqlServerTypes() {
        String collation = "SQL_Latin1_General_CP1_CI_AS";
        return Map.of(
                "int", new ColumnType(Kind.INTEGER, "int", "int", 10, 0, null),
                "varchar", new ColumnType(Kind.TEXT, "varchar", "varchar(100)", 100, 0, collation),
                "nvarchar", new ColumnType(Kind.TEXT, "nvarchar", "nvarchar(50)", 50, 0, collation),
                "char", new ColumnType(Kind.TEXT, "char", "char(1)", 1, 0, collation),
                "money", new ColumnType(Kind.DECIMAL, "money", "money", 19, 4, null),
                "datetime", new ColumnType(Kind.TIMESTAMP, "datetime", "datetime", 0, 3, null),
                "timestamp", new ColumnType(Kind.TIMESTAMP, "datetime2", "datetime2(7)", 0, 7, null),
                "hash", new ColumnType(Kind.BINARY, "binary", "binary(16)", 16, 0, null),
                "flag", new ColumnType(Kind.BOOLEAN, "bit", "bit", 1, 0, null));
    }

    private static Map<String, ColumnType> postgresTypes() {
        String collation = "pg_catalog.\"default\"";
        String zoneless = " without time zone";
        return Map.of(
                "int", new ColumnType(Kind.INTEGER, "int4", "integer", 10, 0, null),
                "varchar", new ColumnType(Kind.TEXT, "varchar", "character varying(100)", 100, 0, collation),
                "nvarchar", new ColumnType(Kind.TEXT, "varchar", "character varying(50)", 50, 0, collation),
                "char", new ColumnType(Kind.TEXT, "bpchar", "character(1)", 1, 0, collation),
                "money", new ColumnType(Kind.DECIMAL, "numeric", "numeric(19,4)", 19, 4, null),
                "datetime", new ColumnType(Kind.TIMESTAMP, "timestamp", "timestamp(3)" + zoneless, UNBOUNDED, 3, null),
                "timestamp", new ColumnType(Kind.TIMESTAMP, "timestamp", "timestamp" + zoneless, UNBOUNDED, 6, null),
                "hash", new ColumnType(Kind.BINARY, "bytea", "bytea", UNBOUNDED, 0, null),
                "flag", new ColumnType(Kind.BOOLEAN, "bool", "boolean", 1, 0, null));
    }

    private static Map<String, ColumnType> duckDbTypes() {
        ColumnType text = new ColumnType(Kind.TEXT, "varchar", "VARCHAR", UNBOUNDED, 0, null);
        return Map.of(
                "int", new ColumnType(Kind.INTEGER, "integer", "INTEGER", 10, 0, null),
                "varchar", text,
                "nvarchar", text,
                "char", text,
                "money", new ColumnType(Kind.DECIMAL, "decimal", "DECIMAL(19,4)", 19, 4, null),
                "datetime", new ColumnType(Kind.TIMESTAMP, "timestamp_ms", "TIMESTAMP_MS", UNBOUNDED, 3, null),
                "timestamp", new ColumnType(Kind.TIMESTAMP, "timestamp", "TIMESTAMP", UNBOUNDED, 6, null),
                "hash", new ColumnType(Kind.BINARY, "blob", "BLOB", UNBOUNDED, 0, null),
                "flag", new ColumnType(Kind.BOOLEAN, "boolean", "BOOLEAN", 1, 0, null));
    }

    @Override
    public Optional<Table> table(TableName name) {
        return Optional.ofNullable(TABLES.get(name.schema() + "." + name.name()))
                .map(definition -> table(name, definition.split("; ", -1)));
    }

    private Table table(TableName name, String[] definition) {
        List<Column> columns =
                Stream.of(definition[0].split(", ")).map(this::column).toList();
        if (definition.length == 1) {
            return new Table(name, columns, List.of());
        }
        List<String> keyNames = List.of(definition[1].split(", "));
        List<Column> key = columns.stream()
                .filter(column -> keyNames.contains(column.name()))
                .toList();
        return new Table(name, columns, List.of(new Index(key, true, true)));
    }

    private Column column(String definition) {
        int blank = definition.lastIndexOf(' ');
        String name = definition.substring(0, blank);
        boolean nullable = !name.equals("id") && !name.startsWith("INSCRIPTION");
        return new Column(name, types.get(definition.substring(blank + 1)), nullable, Column.Filling.INSERTED);
    }

    /** The login may create dlproxy's own tables, none of which exists yet. */
    @Override
    public List<String> texts(String query) {
        return query.contains("load_log") ? List.of(OwnTables.MAY_CREATE) : List.of();
    }

    @Override
    public boolean exists(TableName name) {
        return false;
    }
}
