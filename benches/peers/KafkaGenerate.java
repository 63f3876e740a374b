import static org.apache.kafka.common.KafkaFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.tools.reassign.ReassignPartitionsCommand;

/**
 * Runs the code of `kafka-reassign-partitions --generate` on a cluster described in a file.
 *
 * <p>Usage: KafkaGenerate cluster.json ACTION [BROKER...]. The first broker is left out of the list.
 */
public class KafkaGenerate {
  public static void main(String[] args) throws Exception {
    var mapper = new ObjectMapper();
    JsonNode cluster = mapper.readTree(new File(args[0]));
    var nodes = new TreeMap<Integer, Node>();
    for (JsonNode broker : cluster.get("brokers")) {
      int id = broker.get(0).asInt();
      nodes.put(id, new Node(id, "kafka-" + id, 9092, broker.get(1).asText()));
    }
    Map<String, KafkaFuture<TopicDescription>> topics = topics(cluster, nodes);
    InvocationHandler answers =
        (proxy, method, ignored) -> {
          var result = method.getReturnType().getDeclaredConstructors()[0];
          result.setAccessible(true);
          return switch (method.getName()) {
            case "describeTopics" -> result.newInstance(null, topics);
            case "describeCluster" ->
                result.newInstance(completedFuture(nodes.values()), null, null, null);
            case "describeReplicaLogDirs" -> result.newInstance(Map.of());
            default -> throw new UnsupportedOperationException(method.getName());
          };
        };
    var admin =
        Proxy.newProxyInstance(Admin.class.getClassLoader(), new Class<?>[] {Admin.class}, answers);

    var brokers = new ArrayList<>(nodes.keySet().stream().map(String::valueOf).toList());
    if (args.length > 2) {
      brokers.remove(args[2]);
    }
    var names = topics.keySet().stream().map(name -> Map.of("topic", name)).toList();
    String toMove = mapper.writeValueAsString(Map.of("version", 1, "topics", names));
    ReassignPartitionsCommand.generateAssignment(
        (Admin) admin, toMove, String.join(",", brokers), true);
  }

  private static Map<String, KafkaFuture<TopicDescription>> topics(
      JsonNode cluster, Map<Integer, Node> nodes) {
    var partitions = new TreeMap<String, List<TopicPartitionInfo>>();
    for (JsonNode row : cluster.get("partitions")) {
      var replicas = new ArrayList<Node>();
      row.get(3).forEach(id -> replicas.add(nodes.get(id.asInt())));
      var info = new TopicPartitionInfo(row.get(1).asInt(), replicas.get(0), replicas, replicas);
      partitions.computeIfAbsent(row.get(0).asText(), name -> new ArrayList<>()).add(info);
    }
    var topics = new TreeMap<String, KafkaFuture<TopicDescription>>();
    partitions.forEach(
        (name, infos) -> topics.put(name, completedFuture(new TopicDescription(name, false, infos))));
    return topics;
  }
}
