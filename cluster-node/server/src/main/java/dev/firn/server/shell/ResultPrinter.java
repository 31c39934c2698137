package dev.firn.server.shell;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Prints a result set as it arrives. */
interface ResultPrinter {
    /** Gives the number of rows. */
    long print(ResultSet rows, PrintWriter out) throws SQLException, IOException;
}
