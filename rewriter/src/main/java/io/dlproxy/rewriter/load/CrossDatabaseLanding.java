package io.dlproxy.rewriter.load;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.catalog.bound.Landing;
import io.dlproxy.rewriter.dialect.Dialect;

/** A landing table that no transaction can write to together with its PSA. */
public final class CrossDatabaseLanding {
    private CrossDatabaseLanding() {}

    public static boolean isApart(Dialect dialect, Landing landing) {
        return !dialect.transactions()
                .canWriteBoth(
                        landing.table().name(), landing.rows().psa().table().name());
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
