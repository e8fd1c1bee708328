package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.rewriter.dialect.Commands;
import java.util.Objects;

/** Whether one transaction can write to both a landing table and its PSA. */
public final class LandingReach {
    private LandingReach() {}

    public static boolean isApart(Commands commands, Landing landing) {
        return commands.writesOneDatabase()
                && !Objects.equals(
                        landing.table().name().database(),
                        landing.rows().psa().table().name().database());
    }

    public static DlproxyException refusal(Landing landing) {
        return landing.rows()
                .psa()
                .object()
                .refuse(
                        "a transaction here writes to one database only, so no load fills "
                                + landing.table().name()
                                + ": LOAD takes its rows, and then writes straight into the PSA. To have it filled, move it to the PSA's database.");
    }
}
