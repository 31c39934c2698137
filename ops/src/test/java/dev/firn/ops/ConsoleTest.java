package dev.firn.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.firn.ops.node.NodeProcess;
import dev.firn.ops.node.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.logging.Level;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** Uses every page in Chromium. With {@code -Dscreenshots=DIR} it keeps a picture of each. */
@SuppressWarnings("NullAway.Init")
class ConsoleTest {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final String HOSTILE_NAME = "<img src=x> o'\"\\/%";
    private static final String REPORT = """
            select r.name as region, count(*) as orders, sum(o.amount) as revenue,
                   round(avg(o.amount), 2) as average, max(o.day) as latest
            from shop.public.orders o
            join shop.public.regions r on r.id = o.region
            where o.day between '2025-03-01' and '2025-04-30'
            group by all
            order by revenue desc""";

    private static NodeProcess node;
    private static Connection admin;
    private static String password;
    private static ChromeDriver browser;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException, SQLException {
        Path chromium = Programs.find("chromium", "chromium-browser", "google-chrome");
        Path driver = Programs.find("chromedriver");
        node = TestProcesses.node(folder);
        admin = node.connect();
        password = Files.readString(folder.resolve("admin-password")).strip();
        String orders =
                "select seq4() as id, '2025-01-01'::date + floor(seq4() / 170) + seq4() * 7919 % 23 as day, seq4() * seq4() % 11 % 5 as region,"
                        + " (seq4() * 104729 % 50000 / 100)::number(10,2) as amount from table(generator(rowcount => 60000))";
        Sql.execute(
                admin,
                "alter account set pause_maintenance = true",
                "create database shop",
                "create table orders max_partition_rows = 2500 as " + orders,
                "create table regions as select * from values (0, 'Alps'), (1, 'Andes'), (2, 'Himalaya'), (3, 'Rockies'), (4, 'Svalbard') r(id, name)",
                "create table \"" + HOSTILE_NAME.replace("\"", "\"\"") + "\" as select '<img src=x>' as t",
                "create table orders_ci clone orders",
                "update orders set amount = amount * 2 where day >= '2025-09-01'",
                "delete from orders where day < '2025-02-20'",
                "create table old_orders as select * from orders where region = 1",
                "drop table old_orders");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1360,1080");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(driver.toFile())
                        .build(),
                options);
    }

    @AfterAll
    static void stop() throws SQLException {
        if (browser != null) {
            browser.quit();
        }
        if (node != null) {
            admin.close();
            node.close();
        }
    }

    @BeforeEach
    void signIn() throws Exception {
        browser.get(node.url().toString());
        if (browser.findElements(By.cssSelector("nav")).isEmpty()) {
            signIn("admin", password);
            find("nav");
        }
    }

    @AfterEach
    void theBrowserComplainedOfNothing() {
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll())
                .noneMatch(entry -> entry.getLevel().equals(Level.SEVERE));
    }

    @Test
    void aWrongPasswordOpensNothing() throws Exception {
        click("Sign out");
        signIn("admin", "wrong");
        expect(".problem", "Incorrect username or password");
        screenshot("login");
    }

    @Test
    void aUserSeesOnlyWhatIsGranted() throws Exception {
        Sql.execute(
                admin,
                "create role reader",
                "grant usage on database shop to role reader",
                "grant usage on schema shop.public to role reader",
                "grant select on table regions to role reader",
                "create user guest password = 'guest-password-1' default_role = reader",
                "grant role reader to user guest");
        click("Sign out");
        signIn("guest", "guest-password-1");
        try {
            click("Tables");
            expect(".list", "REGIONS");
            assertThat(find(".list").getText()).doesNotContain("SHOP.PUBLIC.ORDERS");
            click("REGIONS");
            expect(".reading", "of 1 partition");
            click("Worksheet");
            run("select * from table(shop.information_schema.table_partitions('shop.public.orders', 'amount'))");
            expect(".output .problem", "not authorized");
            click("Query history");
            expect(".list", "GUEST");
            assertThat(find(".list").getText()).doesNotContain("ADMIN");
        } finally {
            click("Sign out");
            find("[name=user]");
        }
    }

    @Test
    void theWorksheetRunsStatementsAndLeadsToTheirProfiles() throws Exception {
        type("use schema shop.public;\n\n-- Spring revenue; by region\n" + REPORT + ";");
        click("Run all");
        expect(".summary", "Statement 2 of 2: 4 rows");
        expect(".grid", "Andes");
        expect(".place", "SHOP.PUBLIC");
        click("ORDERS");
        expect(".browser", "number(10,2)");
        screenshot("worksheet");
        click("Profile");
        expect(".tiles", "Partitions scanned");
        expect(".graph", "Join");
        screenshot("profile");
        click("Query history");
        expect(".list", "select r.name as region");
        assertThat(find(".list").getText()).doesNotContain("show objects");
        screenshot("history");
    }

    @Test
    void valuesKeepTheirDigitsAndStayText() throws Exception {
        run(
                "select 1;\nselect 12345678901234567890.12, '1969-12-31 23:59:59.25'::timestamp, '2024-07-01 01:30 -0330'::timestamp_tz, '13:05:10'::time, true, null, '<img src=x>;'");
        expect(
                ".grid tbody",
                "1 12345678901234567890.12 1969-12-31 23:59:59.25 2024-07-01 01:30:00 -0330 13:05:10 true NULL <img src=x>;");
        run("select nonsense");
        expect(".output .problem", "invalid identifier");
        run("select id, repeat('x', 2000) from shop.public.orders order by id limit 3000");
        for (int shown = 0;
                shown < 3000;
                shown = browser.findElements(By.cssSelector(".grid tbody tr")).size()) {
            Programs.eventually(PATIENCE, () -> find(".grid .more:enabled").click());
            Programs.eventually(
                    PATIENCE,
                    () -> assertThat(browser.findElements(By.cssSelector(".grid .more:enabled")))
                            .isNotEmpty());
        }
        click("Tables");
        click(HOSTILE_NAME);
        expect(".reading", "A filter on <img src=x> opens 1 of 1 partition");
    }

    @Test
    void aRunningStatementCanBeCancelled() throws Exception {
        run("select max(random()) from table(generator(timelimit => 60))");
        Programs.eventually(
                PATIENCE,
                () -> assertThat(
                                Sql.rows(
                                        admin,
                                        "select 1 from table(information_schema.query_history()) where execution_status = 'RUNNING'"))
                        .isNotEmpty());
        click("Cancel");
        expect(".output .problem", "canceled");
    }

    @Test
    void aTableShowsItsPartitionsAndRestoresItsVersions() throws Exception {
        click("Tables");
        expect(".list", "ORDERS_CI");
        screenshot("tables");
        click("ORDERS");
        expect(".reading", "opens 2 of");
        screenshot("table");

        Sql.execute(admin, "create table undone as select 1 as n", "delete from undone");
        browser.get(node.url() + "/#/tables/SHOP/PUBLIC/UNDONE");
        expect(".list", "delete from undone");
        find(".list tr:last-child button:first-child").click();
        expect(".summary", "1 row");
        browser.navigate().back();
        click("Restore");
        screenshot("restore");
        find("dialog .primary").click();
        expect(".list", "restore at");
        assertThat(Sql.numbers(admin, "select count(*) from undone")).containsExactly(1);
    }

    @Test
    void theBillNamesTheClonesThatHoldStorage() throws Exception {
        click("Storage");
        expect(".clones", "ORDERS_CI");
        screenshot("storage");
        click("If dropped…");
        expect("dialog", "Held by SHOP.PUBLIC.ORDERS_CI");
    }

    @Test
    void theClusterPageListsWarehousesAndNodes() throws Exception {
        click("Cluster");
        expect(".cards", "COMPUTE_WH");
        expect(".list", "Up");
        screenshot("cluster");
    }

    private static void signIn(String user, String secret) throws Exception {
        find("[name=user]").sendKeys(user);
        find("[name=password]").sendKeys(secret, Keys.ENTER);
    }

    private static void type(String sql) throws Exception {
        WebElement editor = find("textarea");
        editor.sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE);
        editor.sendKeys(sql);
    }

    private static void run(String sql) throws Exception {
        type(sql);
        find("textarea").sendKeys(Keys.chord(Keys.CONTROL, Keys.ENTER));
    }

    private static WebElement find(String selector) throws Exception {
        Programs.eventually(
                PATIENCE,
                () -> assertThat(browser.findElements(By.cssSelector(selector)))
                        .as(selector)
                        .isNotEmpty());
        return browser.findElement(By.cssSelector(selector));
    }

    private static void expect(String selector, String text) throws Exception {
        Programs.eventually(
                PATIENCE,
                () -> assertThat(browser.findElements(By.cssSelector(selector)))
                        .as(() -> browser.findElement(By.tagName("body")).getText())
                        .anyMatch(element -> element.getText().contains(text)));
    }

    /** Clicks the first link, button or branch whose own text is that. */
    private static void click(String text) throws Exception {
        String script = "return [...document.querySelectorAll('a, a span, button, summary span')].find(element =>"
                + " [...element.childNodes].some(child => child.data === arguments[0]))";
        Programs.eventually(
                PATIENCE,
                () -> ((WebElement) Objects.requireNonNull(browser.executeScript(script, text), text)).click());
    }

    private static void screenshot(String name) throws IOException {
        String folder = System.getProperty("screenshots");
        if (folder != null) {
            Files.write(
                    Files.createDirectories(Path.of(folder)).resolve(name + ".png"),
                    browser.getScreenshotAs(OutputType.BYTES));
        }
    }
}
