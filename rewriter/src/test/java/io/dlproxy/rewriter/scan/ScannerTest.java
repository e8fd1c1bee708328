package io.dlproxy.rewriter.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.catalog.DlproxyException;
import io.dlproxy.rewriter.dialect.duckdb.DuckDb;
import io.dlproxy.rewriter.lexer.Argument;
import io.dlproxy.rewriter.lexer.Lexicon;
import io.dlproxy.rewriter.lexer.Tokens;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScannerTest {
    private static final Lexicon STANDARD = new DuckDb().lexicon();

    /** Each object that is mentioned, with ! if it is written and ~ if it has an alias. */
    private static String found(String sql, Lexicon lexicon) {
        String found = new Scanner(new Tokens(sql, lexicon), name -> false)
                .mentions().stream()
                        .map(mention -> mention.object().orElse("?")
                                + (mention.isWritten() ? "!" : mention.hasAlias() ? "~" : ""))
                        .collect(joining(" "));
        assertThat(found.isEmpty() || (StatementPrefilter.alsoFor(List.of()).at(sql) & StatementPrefilter.VIRTUAL) != 0)
                .as("a prefilter misses %s", sql)
                .isTrue();
        return found;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select * from psa_current(a), PSA_HISTORY("b") x join LDA_DELTA('c') as y on 1=1, t, psa_joined(d)  | a b~ c~ d
            select * from (psa_current(a) cross join (psa_current(b)))                                   | a b
            select * from t where x in (select y from dlproxy.psa_joined_as_of_x) order by a, psa_current(z) | as_of_x
            select psa_current(a), psa_history from t group by a, psa_current(b)                         | ``
            select * from t join u on f(a, psa_current(b)) = 1                                           | ``
            select extract(year from psa_as_of(a)), a is distinct from psa_current(b)                    | ``
            select * from psa_current, other.psa_current(a), "psa_current"(a), dlproxy.other             | ``
            with psa_current(a) as (select 1) select 'from psa_current(a)', "from psa_current(a)"        | ``
            select 1 /* /* */ from psa_current(a) */ -- from psa_current(a)                              | ``
            select * from {oj psa_current(a) left outer join t on 1=1}                                   | a
            merge into t using lda_delta(a) d on 1=1 when matched then update set x = 1                  | a~
            merge into dlproxy.psa_current_a using t on 1=1 when matched then delete                     | a!
            insert into t select * from psa_current(a) union select * from psa_current(b)                | a b
            truncate table dlproxy.psa_current_a; delete from psa_current(b)                             | a! b!
            create view dlproxy.psa_current_a as select * from psa_current(b)                            | b
            """)
    void everyEngine(String sql, String expected) {
        assertThat(found(sql, Lexicon.ofTransactSql())).isEqualTo(expected);
        assertThat(found(sql, STANDARD)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select [a]] from psa_current(x)] from [dlproxy].[PSA_CURRENT_a] limit                        | a~
            select '\\' from psa_current([a]]b]) declare @x int, @y int                                  | a]b
            select * from t outer apply psa_current(a) pivot (max(x) for y in ([1])) p                   | a
            select * from t inner merge join psa_current(a) c on 1=1                                     | a~
            select 1from psa_current(a) again: print 1                                                   | a
            update top (5) c set x = case when 1=1 then 1 else 2 end from t join psa_current(a) c on 1=1 | a!
            update t set x = 1 from t join psa_current(a) c on 1=1                                       | a~
            update c set x = 1 from t c select * from psa_current(a) c                                   | a~
            select * from psa_current(a) c update c set x = 1 from t c                                   | a~
            delete d from (select * from (select * from psa_current(a)) x) d                             | a!
            delete c from (t join psa_current(a) c on 1=1)                                               | a!
            with c as (select * from psa_current(a)), d (x) as (select x from c) delete top (1) d        | a!
            with c as (select * from psa_history(a)) insert into c select * from t                       | a!
            with c as (select * from psa_history(a)) merge c using t on 1=1 when matched then delete;    | a!
            with c as (select * from t where k in (select k from deleted_keys(a))) delete from c         | a
            with c as (select * from psa_current(a)) insert t select * from c                            | a
            """)
    void transactSql(String sql, String expected) {
        assertThat(found(sql, Lexicon.ofTransactSql())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            select $$ from psa_current(x) $$, $t$ $$ from psa_current(x) $t$, a$b from psa_current(a) limit 1 | a
            select E'\\' from psa_current(x)', '\\' from psa_current(a)                                  | a
            select * from t join u on x = any(array[1, psa_current(x)]), lateral psa_current(a) top      | a~
            delete from t using psa_current(a) x, psa_current(b) returning x, psa_current(c)             | a~ b
            select * from t join u using (psa_current) for update of t                                   | ``
            from psa_current(a) asof join psa_history(b) using (k); describe lda_delta(c)                | a b c
            """)
    void postgresAndDuckDb(String sql, String expected) {
        assertThat(found(sql, STANDARD)).isEqualTo(expected);
    }

    @Test
    void onlyRealParametersCount() {
        Tokens tokens = new Tokens("select '?', \"?\", a ?? b, ? /* ? */ from psa_as_of(a, ?, $2) -- ?", STANDARD);
        assertThat(tokens.parameters()).hasSize(2);
        assertThat(new Scanner(tokens, name -> false)
                        .mentions()
                        .get(0)
                        .invocation()
                        .arguments())
                .containsExactly(new Argument.Parameter(2), new Argument.Variable("$2"));
    }

    @Test
    void aGlanceTellsASettingFromAColumn() {
        assertThat(StatementPrefilter.alsoFor(List.of()).at("SET LOCAL ROLE x"))
                .isEqualTo(StatementPrefilter.MAY_CHANGE_SCHEMA);
        assertThat(StatementPrefilter.alsoFor(List.of()).at("SELECT role, user_schema FROM created_users"))
                .isZero();
    }

    @Test
    void anyTextCanBeScanned() {
        String[] pieces =
                "from join psa_as_of dlproxy.psa_current_a ( ) , . ' \" [ ] /* */ -- \n $$ $ ? { } with as delete update top into nolock ; x E N @"
                        .split(" ", -1);
        Random random = new Random(1);
        int mentions = 0;
        for (int i = 0; i < 50_000; i++) {
            String sql = random.ints(12, 0, pieces.length)
                    .mapToObj(at -> pieces[at])
                    .collect(joining(random.nextBoolean() ? " " : "", "from ", ""));
            for (TableReference mention : new Scanner(
                            new Tokens(sql, i % 2 == 0 ? STANDARD : Lexicon.ofTransactSql()), name -> false)
                    .mentions()) {
                mentions++;
                try {
                    mention.invocation();
                    mention.dirtyRead();
                    assertThat(mention.end()).as(sql).isBetween(mention.start(), sql.length());
                } catch (DlproxyException refusal) {
                    assertThat(refusal).hasMessageContaining(mention.toString());
                }
            }
        }
        assertThat(mentions).isGreaterThan(500);
    }

    /** Around the sizes at which parentheses count as far, a page ends, and pages are read again. */
    @ParameterizedTest
    @ValueSource(ints = {120, 505, 9000})
    void aLongStatementIsReadAsAShortOneIs(int columns) {
        for (int more = 0; more < 24; more++) {
            String list = "'(', ".repeat(columns - 12 + more) + "1";
            assertThat(found(
                            "update x set v = 1 from (select " + list + " from psa_current(a)) x, (select " + list
                                    + " from psa_current(b) z) y",
                            Lexicon.ofTransactSql()))
                    .isEqualTo("a! b~");
        }
    }
}
