import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** A program that keeps its driver in a child class loader, as servers do. It takes the driver's jar, a URL and queries. */
public class Host {
    public static void main(String[] arguments) throws Exception {
        ClassLoader child = new URLClassLoader(new URL[] {Path.of(arguments[0]).toUri().toURL()});
        Driver driver = (Driver) child.loadClass("com.microsoft.sqlserver.jdbc.SQLServerDriver").getConstructor().newInstance();
        System.out.println("driver " + driver.getMajorVersion() + "." + driver.getMinorVersion()
                + (driver.getClass().getClassLoader() == child ? " in the child loader" : " from elsewhere"));
        try (Connection connection = driver.connect(arguments[1], new Properties())) {
            for (String sql : List.of(arguments).subList(2, arguments.length)) {
                try (Statement statement = connection.createStatement()) {
                    List<String> values = new ArrayList<>();
                    for (ResultSet rows = statement.executeQuery(sql); rows.next(); ) {
                        values.add(rows.getString(1));
                    }
                    System.out.println(values);
                } catch (SQLException e) {
                    System.out.println(e.getClass().getSimpleName() + ": " + e.getMessage());
                }
            }
        }
    }
}
