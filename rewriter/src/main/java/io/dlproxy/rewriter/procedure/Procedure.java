package io.dlproxy.rewriter.procedure;

import static io.dlproxy.rewriter.algebra.Exprs.sql;

import io.dlproxy.catalog.Catalog;
import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.TableName;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.catalog.table.ColumnType;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.dialect.Exports;
import io.dlproxy.rewriter.load.FailureLog;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.LoadParameters;
import io.dlproxy.rewriter.load.Options;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The registry of procedures, in the order in which {@code dlproxy load} runs them. */
@SuppressWarnings("ImmutableEnumChecker") // definitions have no state
public enum Procedure {
    LOAD(new Load()),
    LOAD_LANDING(new LoadLanding()),
    LOAD_PSA(new LoadPsa()),
    MARK_DELETED(new MarkDeleted()),
    ARCHIVE_DELETED(new ArchiveDeleted()),
    NORMALIZE(new Normalize()),
    UNDO_LOAD(new UndoLoad()),
    ERASE(new Erase());

    private final ProcedureDefinition definition;

    Procedure(ProcedureDefinition definition) {
        this.definition = definition;
    }

    /** Those that {@code dlproxy load} runs for an object. */
    public static List<Procedure> routineFor(DataObject object) {
        return matching(definition -> definition.isRoutineFor(object));
    }

    public static List<Procedure> exportableFor(DataObject object) {
        return matching(definition -> definition.isExportableFor(object));
    }

    /** Those that are run, and exported, for an entity. */
    public static List<Procedure> applyingTo(Entity entity) {
        return matching(definition -> definition.appliesTo(entity));
    }

    private static List<Procedure> matching(Predicate<ProcedureDefinition> test) {
        return Stream.of(values())
                .filter(procedure -> test.test(procedure.definition))
                .toList();
    }

    public Signature signature() {
        return definition.signature();
    }

    public boolean takes(Parameter option) {
        return signature().parameters().contains(option);
    }

    /** A stored procedure: its parameters, which for a key are one for each part, and its steps. */
    public record Stored(Signature signature, List<ColumnType> key, Script script) {}

    /** Its steps as a stored procedure, which reads its options from variables. */
    public Stored planStored(Dialect dialect, Binder binder, String name) throws SQLException {
        List<ColumnType> key = definition.key(binder, name).stream()
                .map(part -> dialect.exports().keyPartType(part.type()))
                .toList();
        List<Parameter> options = signature().parameters().stream()
                .filter(option -> !option.equals(LoadParameters.KEY))
                .toList();
        Exports exports = dialect.exports();
        Options variables = Options.ofVariables(
                dialect,
                option -> exports.variable(option.name(), key.size() + options.indexOf(option) + 1),
                IntStream.range(0, key.size())
                        .mapToObj(
                                i -> new Options.KeyPart(sql(exports.variable(Exports.keyPart(i), i + 1)), key.get(i)))
                        .toList());
        return new Stored(
                new Signature(name(), signature().remark(), options),
                key,
                plan(new LoadContext(dialect, binder, name(), variables, true), name));
    }

    /** The script that logs its failure, if there is a log for that name. */
    Optional<Script> planFailure(LoadContext context, String name, SQLException error, Duration elapsed)
            throws SQLException {
        Catalog catalog = context.binder().catalog();
        if (definition.isForEntities()) {
            Entity entity = catalog.entities().get(name);
            return FailureLog.script(context, null, entity.name(), entity.table(), error, elapsed);
        }
        DataObject object = catalog.objects().get(name);
        Optional<TableName> table = Optional.ofNullable(object.psa())
                .or(() -> object.warehouse().stream()
                        .map(DataObject.Warehouse::table)
                        .findFirst());
        return table.isEmpty()
                ? Optional.empty()
                : FailureLog.script(context, object, object.name(), table.get(), error, elapsed);
    }

    Script plan(LoadContext context, String name) throws SQLException {
        return definition.plan(context, name);
    }
}
