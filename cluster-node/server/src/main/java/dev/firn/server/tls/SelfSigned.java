package dev.firn.server.tls;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The certificate that a node makes for itself when it must speak TLS and has been given none. */
public final class SelfSigned {
    private SelfSigned() {}

    /** Made once, for this host's name and addresses at that time, and written out for clients to trust. */
    public static Identity loadOrCreate(Path keyFile, Path certificateFile, String hostName) throws IOException {
        if (!Files.exists(keyFile)) {
            Stream<String> hosts = Stream.of("localhost", hostName)
                    .filter(name -> name.matches("[A-Za-z0-9][A-Za-z0-9.-]*"))
                    .map(name -> "dns:" + name);
            Stream<String> addresses = NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .map(InetAddress::getHostAddress)
                    .map(address -> "ip:" + address.replaceFirst("%.*", ""));
            Identity.generate(
                    keyFile, Stream.concat(hosts, addresses).distinct().toList());
        }
        Identity identity = Identity.load(keyFile);
        Files.writeString(certificateFile, identity.certificatePem());
        return identity;
    }
}
