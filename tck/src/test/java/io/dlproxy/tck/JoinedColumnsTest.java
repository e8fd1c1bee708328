package io.dlproxy.tck;

import static io.dlproxy.tck.harness.Db.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dlproxy.tck.harness.Db;
import io.dlproxy.tck.harness.Engine;
import io.dlproxy.tck.harness.EngineTest;

/** The names and values of the columns that a join takes from its references. */
class JoinedColumnsTest {
    /** The tables and foreign keys are those of the sample database Pagila. */
    @EngineTest
    void aTableThatIsReachedTwiceGivesColumnsOfOtherNames(Db db) throws Exception {
        db.psa("country", "country_id", "country_id int NOT NULL, country #text");
        db.psa("city", "city_id", "city_id int NOT NULL, city #text, country_id int");
        db.psa("address", "address_id", "address_id int NOT NULL, address #text, phone #text, city_id int");
        db.psa("store", "store_id", "store_id int NOT NULL, address_id int");
        db.psa("customer", "customer_id", "customer_id int NOT NULL, store_id int, address_id int");
        db.objects(
                "country: {psa: psa.country}",
                "city: {psa: psa.city, references: {country: {columns: [country_id]}}}",
                "address: {psa: psa.address, references: {city: {columns: [city_id]}}}",
                "store: {psa: psa.store, references: {address: {columns: [address_id]}}}",
                "customer: {psa: psa.customer, references: {store: {columns: [store_id]}, address: {columns: [address_id]}}}");
        db.insert("psa.country", row(1, "Chile", "2024-01-01", "C"), row(2, "Peru", "2024-01-01", "C"));
        db.insert("psa.city", row(1, "Arica", 1, "2024-01-01", "C"), row(2, "Tacna", 2, "2024-01-01", "C"));
        db.insert("psa.address", row(1, "home", "1", 1, "2024-01-01", "C"), row(2, "shop", "2", 2, "2024-01-01", "C"));
        db.insert("psa.store", row(1, 2, "2024-01-01", "C"));
        db.insert("psa.customer", row(1, 1, 1, "2024-01-01", "C"));
        assertThat(String.join(" ", db.labels("PSA_JOINED_AS_OF(customer, '2024-02-01')")))
                .isEqualTo("customer_id store_id address_id store_address_id"
                        + " address_address store_address_phone store_address_city_id city_city address_city_country_id country_country"
                        + " address address_phone address_city_id city city_country_id country");
        db.expect(
                "SELECT address, city, country, address_address, city_city, country_country FROM PSA_JOINED(customer)",
                "home|Arica|Chile|shop|Tacna|Peru");
    }

    @EngineTest
    void aClashRenamesNeitherTheRootsColumnNorAThirdOne(Db db) throws Exception {
        db.psa("site", "id", "id int NOT NULL, site int, site_site int, code int");
        db.psa("t", "id", "id int NOT NULL, site int, site_code int");
        db.objects("site: {psa: psa.site}", "t: {psa: psa.t, references: {site: {columns: [site]}}}");
        db.insert("psa.site", row(1, 10, 20, 30, "2024-01-01", "C"));
        db.insert("psa.t", row(1, 1, 2, "2024-01-01", "C"));
        db.expect("SELECT site, site_code, site_site_2, site_site, site_code_2 FROM PSA_JOINED(t)", "1|2|10|20|30");
    }

    @EngineTest(Engine.POSTGRESQL)
    void aNameThatIsTooLongIsCutAndNumbered(Db db) throws Exception {
        String column = "c".repeat(60);
        db.psa("site", "id", "id int NOT NULL, " + column + "a int, " + column + "b int");
        db.psa("t", "id", "id int NOT NULL");
        db.objects("site: {psa: psa.site}", "t: {psa: psa.t, references: {site: {columns: [id]}}}");
        assertThat(db.labels("PSA_JOINED(t)"))
                .endsWith("site_" + "c".repeat(56) + "_2", "site_" + "c".repeat(56) + "_3");
    }

    @EngineTest
    void aCausesTimestampIsReadInItsOwnObjectsClock(Db db) throws Exception {
        db.notOnBabelfish("knows few names of time zones");
        String zone = db.engine.zone("Asia/Tokyo");
        db.psa("plain", "id", "id int NOT NULL");
        db.psa("tokyo", "id", "id int NOT NULL");
        db.run("CREATE TABLE psa.zoned (id int, inscription_timestamp #zoned NOT NULL, change_data_indicator char(1))");
        db.insert("psa.plain", row(1, "2024-01-01T00:00:00", "C"));
        db.insert("psa.tokyo", row(1, "2024-02-01T09:00:00", "C"));
        db.insert("psa.zoned", row(1, "2024-03-01 00:00:00+00:00", "C"));
        db.objects(
                "zoned: {key: [id], psa: psa.zoned}",
                "tokyo: {psa: psa.tokyo, conventions: {clock: " + zone + "}, references: {zoned: {columns: [id]}}}",
                "alone: {psa: psa.tokyo, conventions: {clock: " + zone + "}}",
                "plain: {psa: psa.plain, references: {alone: {columns: [id]}}}");
        db.setTimeZone(db.connection(), "America/Lima");
        db.expect("SELECT inscription_timestamp FROM PSA_JOINED(plain)", "2024-01-01", "2024-02-01");
        db.expect(
                "SELECT COUNT(*) FROM PSA_JOINED(tokyo) WHERE inscription_timestamp IN ('2024-02-01 00:00:00+00:00', '2024-03-01 00:00:00+00:00')",
                "2");
    }
}
