package dev.firn.services.cluster;

import dev.firn.services.cluster.PeerProtocol.Count;
import dev.firn.services.cluster.PeerProtocol.NodeStatus;
import dev.firn.services.cluster.PeerProtocol.Request;
import dev.firn.services.cluster.PeerProtocol.Running;
import dev.firn.services.history.QueryRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.typed.Cluster;

/** Asks all nodes, this one included. One that does not answer in time is left out. Calls block. */
public final class Peers {
    /** A member has its name as a role that starts with this. */
    public static final String NAME_ROLE = "name:";

    private static final String ACTOR_NAME = "firn-peer";
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final ActorSystem<?> system;
    private final Cluster cluster;

    public Peers(ActorSystem<?> system) {
        this.system = system;
        this.cluster = Cluster.get(system);
    }

    /** Starts answering for this node. */
    public void serve(Behavior<Request> actor) {
        system.systemActorOf(actor, ACTOR_NAME, Props.empty());
    }

    /** By name. It never waits, and counts this node as up while it is alone and still joining itself. */
    public List<Member> members() {
        ClusterEvent.CurrentClusterState state = cluster.state();
        List<Member> members = new ArrayList<>();
        for (org.apache.pekko.cluster.Member member : state.getMembers()) {
            boolean reachable = !state.unreachable().contains(member);
            members.add(
                    member(member, reachable ? member.status().toString().toUpperCase(Locale.ROOT) : "UNREACHABLE"));
        }
        if (members.size() <= 1) {
            return List.of(member(cluster.selfMember(), "UP"));
        }
        members.sort(Comparator.comparing(Member::name));
        return members;
    }

    private static Member member(org.apache.pekko.cluster.Member member, String state) {
        for (String role : member.getRoles()) {
            if (role.startsWith(NAME_ROLE)) {
                return new Member(role.substring(NAME_ROLE.length()), member.address(), state);
            }
        }
        return new Member(Member.hostAndPort(member.address()), member.address(), state);
    }

    public boolean isSelf(Member member) {
        return member.address().equals(cluster.selfMember().address());
    }

    public Map<Member, NodeStatus> statuses() {
        return askAll(member -> ask(member, PeerProtocol.Describe::new));
    }

    /** Once this returns, every statement that is not in the list and has ended is in the stored history. */
    public List<QueryRecord> running() {
        return askAll(member -> running(member, new ArrayList<>())).values().stream()
                .flatMap(List::stream)
                .toList();
    }

    private CompletionStage<List<QueryRecord>> running(Member member, List<QueryRecord> found) {
        String after = found.isEmpty() ? "" : found.getLast().submission().queryId();
        return this.<Running>ask(member, replyTo -> new PeerProtocol.ListRunning(after, replyTo))
                .thenCompose(page -> {
                    found.addAll(page.statements());
                    return page.statements().size() < Running.PAGE
                            ? CompletableFuture.completedStage(found)
                            : running(member, found);
                });
    }

    /** Gives how many statements were running. */
    public int cancel(PeerProtocol.Selector statements) {
        return askAll(member -> this.<Count>ask(member, replyTo -> new PeerProtocol.Cancel(statements, replyTo)))
                .values()
                .stream()
                .mapToInt(Count::count)
                .sum();
    }

    public void refreshWarehouses() {
        askAll(member -> ask(member, PeerProtocol.RefreshWarehouses::new));
    }

    private <T> Map<Member, T> askAll(Function<Member, CompletionStage<T>> question) {
        Map<Member, T> answers = new ConcurrentHashMap<>();
        CompletableFuture.allOf(members().stream()
                        .filter(member -> !member.state().equals("UNREACHABLE"))
                        .map(member -> question.apply(member)
                                .thenAccept(answer -> answers.put(member, answer))
                                .toCompletableFuture())
                        .toArray(CompletableFuture[]::new))
                .exceptionally(_ -> null)
                .join();
        return answers;
    }

    private <T> CompletionStage<T> ask(Member member, Function<ActorRef<T>, Request> request) {
        ActorRef<Request> peer =
                ActorRefResolver.get(system).resolveActorRef(member.address() + "/system/" + ACTOR_NAME);
        return AskPattern.ask(peer, request::apply, PATIENCE, system.scheduler());
    }
}
