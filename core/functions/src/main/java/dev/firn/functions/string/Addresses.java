package dev.firn.functions.string;

import dev.firn.columnar.error.ErrorCode;
import dev.firn.columnar.value.Bytes;
import dev.firn.columnar.variant.Variant;
import dev.firn.columnar.variant.VariantBuilder;
import dev.firn.functions.routine.VariantScratch;
import dev.firn.functions.signature.SqlFunction;
import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes URLs and IP addresses apart. Nothing here looks up a name or opens a connection. */
public final class Addresses {
    private static final Pattern URL = Pattern.compile(
            "(?<scheme>[A-Za-z][A-Za-z0-9+.-]*):(?://(?<host>[^/?#]*?)(?::(?<port>\\d+))?(?=[/?#]|\\z)/?)?"
                    + "(?<path>[^?#]*)(?:\\?(?<query>[^#]*))?(?:#(?<fragment>.*))?",
            Pattern.DOTALL);
    private static final Pattern IP =
            Pattern.compile("(?<host>\\d{1,3}(?:\\.\\d{1,3}){3}|[0-9A-Fa-f]*:[0-9A-Fa-f:.]+)(?:/(?<prefix>\\d{1,3}))?");

    private Addresses() {}

    @SqlFunction(value = "PARSE_URL(VARCHAR, permissive INTEGER = 0) -> OBJECT", doc = "The parts of a URL.")
    public static Bytes parseUrl(Bytes text, long permissive, VariantScratch out) {
        Matcher url = URL.matcher(text.toString());
        if (!url.matches()) {
            return failure("URL", "scheme not specified", permissive, out);
        }
        out.clear().beginObject();
        for (String part : List.of("fragment", "host", "path", "port", "query", "scheme")) {
            addTextOrNull(url.group(part), out.addText(part));
        }
        out.addText("parameters");
        String query = url.group("query");
        if (query == null) {
            out.add(Variant.JSON_NULL);
        } else {
            out.beginObject();
            for (String parameter : query.split("&", -1)) {
                String[] sides = parameter.split("=", 2);
                if (!parameter.isEmpty()) {
                    addTextOrNull(sides.length > 1 ? sides[1] : null, out.addText(sides[0]));
                }
            }
            out.endObjectKeepingLast();
        }
        return out.endObject().view();
    }

    @SqlFunction(
            value = "PARSE_IP(VARCHAR, type VARCHAR, permissive INTEGER = 0) -> OBJECT",
            doc = "The parts of an IPv4 or IPv6 address, of type INET or CIDR.")
    public static Bytes parseIp(Bytes text, Bytes typeName, long permissive, VariantScratch out) {
        String type = typeName.toString().toLowerCase(Locale.ROOT);
        if (!type.equals("inet") && !type.equals("cidr")) {
            throw ErrorCode.BAD_ARGUMENT.error("The type in PARSE_IP must be INET or CIDR, not " + typeName.excerpt());
        }
        Matcher ip = IP.matcher(text.toString());
        BigInteger address = ip.matches() ? numberOf(ip.group("host")) : null;
        if (address == null) {
            return failure("IP", "invalid address '" + text.excerpt() + "'", permissive, out);
        }
        int bits = ip.group("host").contains(":") ? 128 : 32;
        int prefix = ip.group("prefix") == null ? bits : Integer.parseInt(ip.group("prefix"));
        BigInteger hostMask = BigInteger.ONE.shiftLeft(bits - prefix).subtract(BigInteger.ONE);
        if (prefix > bits || (type.equals("cidr") && address.and(hostMask).signum() != 0)) {
            return failure("IP", "invalid network mask in '" + text + "'", permissive, out);
        }
        out.clear().beginObject();
        out.addText("family").addNumber(bits == 32 ? 4 : 6, 0).addText("host").addText(ip.group("host"));
        out.addText("ip_type").addText(type).addText("snowflake$type").addText("ip_address");
        out.addText("ip_fields").beginArray();
        for (int field = 1; field <= 4; field++) {
            out.addNumber(address.shiftRight(bits - 32 * field).longValue() & 0xFFFFFFFFL, 0);
        }
        out.endArray();
        addAddress("", address, bits, out);
        if (ip.group("prefix") != null) {
            out.addText("netmask_prefix_length").addNumber(prefix, 0);
            addAddress("_range_start", address.andNot(hostMask), bits, out);
            addAddress("_range_end", address.or(hostMask), bits, out);
        }
        return out.endObject().view();
    }

    private static @Nullable BigInteger numberOf(String host) {
        try {
            InetAddress address = InetAddress.ofLiteral(host);
            BigInteger number = new BigInteger(1, address.getAddress());
            // Java shortens ::ffff:a.b.c.d to its last four bytes.
            boolean mapped = address instanceof Inet4Address && host.contains(":");
            return mapped ? number.or(BigInteger.valueOf(0xFFFF_0000_0000L)) : number;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private static void addAddress(String suffix, BigInteger address, int bits, VariantBuilder out) {
        if (bits == 32) {
            out.addText("ipv4" + suffix).addNumber(address.longValue(), 0);
        } else {
            out.addText("hex_ipv6" + suffix).addText(String.format(Locale.ROOT, "%032X", address));
        }
    }

    private static void addTextOrNull(@Nullable String text, VariantBuilder out) {
        if (text == null) {
            out.add(Variant.JSON_NULL);
        } else {
            out.addText(text);
        }
    }

    private static Bytes failure(String what, String problem, long permissive, VariantScratch out) {
        if (permissive == 0) {
            throw ErrorCode.BAD_ADDRESS.error("Error parsing " + what + ": " + problem);
        }
        return out.clear()
                .beginObject()
                .addText("error")
                .addText(problem)
                .endObject()
                .view();
    }
}
