package io.dlproxy.rewriter.dialect.duckdb;

import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.catalog.table.ColumnType.Kind;
import io.dlproxy.rewriter.dialect.Types;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

final class DuckDbTypes implements Types {

    /** A field's name before its type, or else an enum's label, to pass over that. */
    private static final Pattern FIELD =
            Pattern.compile("'[^']*'|(?:(?:STRUCT|UNION)\\(|, )(\"(?:[^\"]|\"\")*\"|\\w+) (?!WITH )");

    private static final Pattern TAGGED = Pattern.compile("UNION\\(|\\bVARIANT\\b");

    @Override
    public ColumnType commonStringType(ColumnType source, ColumnType stored) {
        return stored;
    }

    @Override
    public ColumnType widest(Kind kind, int scale) {
        return DuckDbColumns.type(
                switch (kind) {
                    case FLOAT -> "DOUBLE";
                    case TIMESTAMP -> "TIMESTAMP";
                    case TIMESTAMP_TZ -> "TIMESTAMP WITH TIME ZONE";
                    default -> "DECIMAL(38," + scale + ")";
                },
                null);
    }

    @Override
    public boolean covers(ColumnType wide, ColumnType narrow) {
        if (wide.name().startsWith("u")) {
            return narrow.kind() == Kind.BOOLEAN || narrow.name().startsWith("u");
        }
        return !wide.name().equals("timestamp_ns") && Types.super.covers(wide, narrow);
    }

    @Override
    public List<String> fields(ColumnType type) {
        return FIELD.matcher(type.declaration())
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .map(name -> name.replaceFirst("^\"(.*)\"$", "$1"))
                .toList();
    }

    /** The text of a union or a variant does not say which type its value has. */
    @Override
    public boolean hasAmbiguousText(ColumnType type) {
        return TAGGED.matcher(type.declaration()).find();
    }
}
