package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.EngineTest;

/** The examples by which the patterns are usually taught. */
class WorkedExamplesTest {
    @EngineTest
    void deltaFindsNewChangedAndMissingKeys(Db db) throws Exception {
        db.run("CREATE TABLE src.item (id int, name #text)");
        db.psa("item", "id", "id int NOT NULL, name #text");
        db.objects("item: {key: [id], source: src.item, psa: psa.item, indicators: {insert: I, update: U}}");
        db.insert(
                "psa.item",
                row(1, "same", "2024-01-01", "I"),
                row(2, "old", "2024-01-01", "I"),
                row(3, "gone", "2024-01-01", "I"),
                row(5, "back", "2024-01-01", "I"),
                row(5, "back", "2024-01-02", "D"),
                row(6, "long gone", "2024-01-02", "D"));
        db.insert("src.item", row(1, "same"), row(2, "new"), row(4, "fresh"), row(5, "back"));
        db.expect("SELECT * FROM LDA_DELTA(item)", "2|new|U", "3|gone|D", "4|fresh|I", "5|back|I");
        assertThat(db.labels("LDA_DELTA(item)")).containsExactly("id", "name", "change_data_indicator");
    }

    @EngineTest
    void aNameThatIsChangedAndResetWithinADayIsNoChangeOfThatDay(Db db) throws Exception {
        db.run("CREATE TABLE src.product (code #text, name #text, changed #ts)");
        db.psa("product", "code", "code #text NOT NULL, name #text, source_timestamp #ts");
        db.objects("product: {key: [code], psa: psa.product, changes: {table: src.product, timestamp: changed}}");
        db.insert(
                "src.product",
                row("CHS", "Cheese", "2011-10-28T15:00:00"),
                row("CHS", "Cheese - Yellow", "2011-11-29T11:00:00"),
                row("CHS", "Cheese - Gold", "2011-11-29T13:00:00"),
                row("CHS", "Cheese - Yellow", "2011-11-29T17:00:00"),
                row("CHS", "Cheese", "2011-11-29T23:00:00"));
        db.expect("SELECT * FROM LDA_CONDENSED(product, 'day')", "CHS|Cheese|2011-10-28T15:00|C");
        db.expect("SELECT COUNT(*) FROM LDA_CONDENSED(product)", "5");
    }

    @EngineTest
    void customersJoinTheirCategoryAndItsGroupEachAtItsOwnTime(Db db) throws Exception {
        db.psa(
                "customer",
                "CustomerID",
                "CustomerID int NOT NULL, FavouriteColour #text, CategoryID int, EffectiveDate date");
        db.psa(
                "category",
                "CategoryID",
                "CategoryID int NOT NULL, CategoryName #text, CategoryGroupID int, EffectiveDate date");
        db.psa(
                "category_group",
                "CategoryGroupID",
                "CategoryGroupID int NOT NULL, CategoryGroupName #text, EffectiveDate date");
        db.objects(
                "customer: {psa: psa.customer, timeline: EffectiveDate, references: {category: {object: category, columns: [CategoryID]}}}",
                "category: {psa: psa.category, timeline: EffectiveDate,"
                        + " references: {category_group: {object: category_group, columns: [CategoryGroupID]}}}",
                "category_group: {psa: psa.category_group, timeline: EffectiveDate}");
        // All of it was inscribed long after it took effect.
        db.insert(
                "psa.customer",
                row(1, "red", 7, "2020-03-01", "2024-01-01", "C"),
                row(1, "blue", 7, "2020-05-01", "2024-01-02", "C"),
                row(1, "green", 7, "2020-08-01", "2024-01-03", "C"));
        db.insert(
                "psa.category",
                row(7, "Starter", 9, "2020-01-01", "2024-02-01", "C"),
                row(7, "Basic", 9, "2020-02-01", "2024-02-02", "C"),
                row(7, "Plus", 9, "2020-06-01", "2024-02-03", "C"),
                row(8, "Unused", 9, "2020-04-01", "2024-02-01", "C"));
        db.insert(
                "psa.category_group",
                row(9, "Retail", "2020-04-01", "2024-03-01", "C"),
                row(9, "Consumer", "2020-07-01", "2024-03-02", "C"));
        db.expect(
                "SELECT FavouriteColour, CategoryName, CategoryGroupName, timeline_from, timeline_to, inscription_timestamp FROM PSA_JOINED(customer)",
                "red|Basic|NULL|2020-03-01|2020-04-01|2024-01-01",
                "red|Basic|Retail|2020-04-01|2020-05-01|2024-03-01",
                "blue|Basic|Retail|2020-05-01|2020-06-01|2024-01-02",
                "blue|Plus|Retail|2020-06-01|2020-07-01|2024-02-03",
                "blue|Plus|Consumer|2020-07-01|2020-08-01|2024-03-02",
                "green|Plus|Consumer|2020-08-01|9999-12-31|2024-01-03");
        assertThat(db.labels("PSA_JOINED_AS_OF(customer, '2020-06-15')"))
                .containsExactly(
                        "customerid",
                        "favouritecolour",
                        "categoryid",
                        "effectivedate",
                        "categoryname",
                        "categorygroupid",
                        "categorygroupname");
        db.expect("SELECT * FROM PSA_JOINED_AS_OF(customer, '2020-06-15')", "1|blue|7|2020-05-01|Plus|9|Retail");
    }
}
