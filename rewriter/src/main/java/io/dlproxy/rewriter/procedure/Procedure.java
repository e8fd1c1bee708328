package io.dlproxy.rewriter.procedure;

import io.dlproxy.catalog.DataObject;
import io.dlproxy.catalog.Entity;
import io.dlproxy.catalog.bound.Binder;
import io.dlproxy.rewriter.dialect.Dialect;
import io.dlproxy.rewriter.load.LoadContext;
import io.dlproxy.rewriter.load.Options;
import io.dlproxy.rewriter.signature.Parameter;
import io.dlproxy.rewriter.signature.Signature;
import io.dlproxy.rewriter.step.Script;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The registry of procedures, in the order in which {@code dlproxy load} runs them. */
@SuppressWarnings("ImmutableEnumChecker") // definitions have no state
public enum Procedure {
    LOAD(new Load()),
    LOAD_LANDING(new LoadLanding()),
    LOAD_PSA(new LoadPsa()),
    MARK_DELETED(new MarkDeleted()),
    ARCHIVE_DELETED(new ArchiveDeleted()),
    NORMALIZE(new Normalize());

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

    /** Its steps as a stored procedure, which reads its options from variables. */
    public Script planStored(Dialect dialect, Binder binder, String name) throws SQLException {
        Options options = Options.ofVariables(
                dialect,
                option -> dialect.exports()
                        .variable(option.name(), signature().parameters().indexOf(option) + 1));
        return plan(new LoadContext(dialect, binder, options, true), name);
    }

    Script plan(LoadContext context, String name) throws SQLException {
        return definition.plan(context, name);
    }
}
