package dev.holdall.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.Pair;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Trees come out of shuffles and caches as they went in. */
class TreesAsValuesTest {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private static final List<JsonNode> TREES = List.of(
            NODES.nullNode(),
            NODES.missingNode(),
            NODES.booleanNode(true),
            NODES.numberNode((short) 7),
            NODES.numberNode(7),
            NODES.numberNode(7L),
            NODES.numberNode(7f),
            NODES.numberNode(Double.NaN),
            NODES.numberNode(BigInteger.valueOf(7)),
            NODES.numberNode(new BigDecimal("7.00")),
            NODES.stringNode("7\ud800"),
            NODES.binaryNode(new byte[] {7}),
            NODES.pojoNode(List.of(7)),
            NODES.objectNode()
                    .put("z", 7L)
                    .putNull("a")
                    .set("m", NODES.arrayNode().add(0.5).addNull()));

    @Test
    void aCacheKeepsEachNodesTypeAndTheSingletons() {
        List<JsonNode> copies = Bag.from(TREES, 3).persist().toList();
        assertThat(copies).isEqualTo(TREES).hasToString(TREES.toString());
        assertThat(copies.subList(0, 3))
                .zipSatisfy(
                        TREES.subList(0, 3), (copy, tree) -> assertThat(copy).isSameAs(tree));
    }

    @Test
    void treesAreKeys() {
        Bag<JsonNode> trees = Bag.from(TREES, 3);
        assertThat(trees.concat(trees.map(JsonNode::deepCopy)).frequencies().toList())
                .containsExactlyInAnyOrderElementsOf(
                        TREES.stream().map(tree -> new Pair<>(tree, 2L)).toList());
    }

    @Test
    void theOrderOfMembersDoesNotSplitAKey() {
        Bag<JsonNode> trees = Bag.of(
                NODES.objectNode().put("a", 1).put("b", 2),
                NODES.objectNode().put("b", 2).put("a", 1));
        assertThat(trees.repartition(2).distinct().count()).isEqualTo(1);
    }

    @Test
    void theDeepestTreeThatIsReadCanBeShuffled() throws Exception {
        JsonNode deep = Parsers.of(JsonNode.class).parse("{\"a\":".repeat(500) + "1" + "}".repeat(500));
        assertThat(Bag.of(deep, deep).distinct().persist().toList().equals(List.of(deep)))
                .isTrue();
    }
}
