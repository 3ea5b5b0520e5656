package dev.holdall.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.holdall.json.internal.bind.Target;
import dev.holdall.json.internal.mapper.BadJson;
import dev.holdall.json.internal.mapper.JsonSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** A key that differs from a name only in case and punctuation serves where the exact one is absent. */
class LooseKeysTest {
    record Card(String cardNumber, int expiryYear) {}

    record Order(String createdAt, Card creditCard, List<Card> otherCards) {}

    private static <T> T tuned(Parsers<T> parsers, String line) throws Exception {
        T value = parsers.onBothPaths(line);
        assertThat(parsers.wasTuned()).as(line).isTrue();
        return value;
    }

    private static <T> T parse(Class<T> type, String line) throws Exception {
        return Parsers.of(type).parse(line.replace('\'', '"'));
    }

    @Test
    void stringsUnderOtherSpellingsAreDecoded() throws Exception {
        assertThat(tuned(
                        Parsers.of(Order.class),
                        "{'created_at':'é\\n','credit_card':{'card_number':'\\u00e9','expiryYear':1}}"))
                .isEqualTo(new Order("é\n", new Card("é", 1), null));
    }

    @Test
    void otherSpellingsBindAtAnyDepth() throws Exception {
        assertThat(tuned(
                        Parsers.of(Order.class),
                        "{'created_at':'noon','credit-card':{'Card Number':'4','expiryYear':2030},"
                                + "'OTHER_CARDS':[{'expiry_year':1},{'expiryYear':2,'card.number':'5'}]}"))
                .isEqualTo(new Order("noon", new Card("4", 2030), List.of(new Card(null, 1), new Card("5", 2))));
    }

    @Test
    void theExactKeyWinsWhereverItStandsAndNoRecordDecidesForAnother() throws Exception {
        Parsers<Order> orders = Parsers.of(Order.class);
        for (int round = 0; round < 2; round++) {
            assertThat(tuned(orders, "{'created_at':'a'}").createdAt()).isEqualTo("a");
            assertThat(tuned(orders, "{'created_at':{},'createdAt':'b','CreatedAt':'c'}")
                            .createdAt())
                    .isEqualTo("b");
            assertThat(tuned(orders, "{'createdAt':null,'created_at':'a'}").createdAt())
                    .isNull();
            assertThat(tuned(orders, "{'other':{'created_at':'a'}}").createdAt())
                    .isNull();
            assertThat(tuned(orders, "{'credit_card':{'cardNumber':'4'},'creditCard':{'expiryYear':1}}")
                            .creditCard())
                    .isEqualTo(new Card(null, 1));
        }
    }

    @Test
    void twoOtherSpellingsAreABadRecord() throws Exception {
        assertThatThrownBy(() -> parse(Order.class, "{'creditCard':{'expiry_year':1,'ExpiryYear':2}}"))
                .isInstanceOf(BadJson.class)
                .hasMessageContainingAll("/creditCard", "\"expiry_year\" and \"ExpiryYear\"", "@JsonProperty");
        assertThat(parse(Order.class, "{'created_at':'a','created_at':'b'}").createdAt())
                .isEqualTo("b");
    }

    @Test
    void aKeyFillsOneComponent() throws Exception {
        record Ids(String id, String _id) {}
        assertThat(tuned(Parsers.of(Ids.class), "{'_id':'a'}")).isEqualTo(new Ids(null, "a"));
        assertThat(parse(Ids.class, "{'ID':'a','id':'b'}")).isEqualTo(new Ids("b", "a"));
        assertThatThrownBy(() -> parse(Ids.class, "{'ID':'a'}")).hasMessageContaining("matches both id and _id");
    }

    @Test
    @SuppressWarnings("UnicodeInCode")
    void lettersAndPunctuationBeyondAsciiCountAsTheyDoInCsv() throws Exception {
        record Sized(String größe, String userId) {}
        assertThat(tuned(Parsers.of(Sized.class), "{'Grö_ße':'a','gre':'b','user–id':'c'}"))
                .isEqualTo(new Sized("a", "c"));
    }

    @Test
    void aGivenNameMatchesExactly() throws Exception {
        record Named(@JsonProperty("userId") String user) {}
        assertThat(tuned(Parsers.of(Named.class), "{'user_id':'a','USER':'b'}")).isEqualTo(new Named(null));
    }

    @Test
    void snakeCaseSaysWhichKeyIsExact() throws Exception {
        Parsers<Order> orders = new Parsers<>(Target.of(Order.class), JsonSettings.DEFAULT.withSnakeCase());
        assertThat(tuned(orders, "{'createdAt':'a','created_at':'b'}").createdAt())
                .isEqualTo("b");
        assertThat(tuned(orders, "{'createdAt':'a'}").createdAt()).isEqualTo("a");
    }

    @Test
    void aLooseKeyIsFoundAfterKeysThatNeverRepeat() throws Exception {
        Parsers<Order> orders = Parsers.of(Order.class);
        for (int i = 0; i < 1000; i++) {
            tuned(orders, "{'k" + i + "':1}");
        }
        assertThat(tuned(orders, "{'created_at':'a'}").createdAt()).isEqualTo("a");
    }

    @JsonIgnoreProperties(value = "nick_name", ignoreUnknown = true)
    public static class Account {
        public int loginCount;
        public String nickName;
        public Account invitedBy;
        public Limits dailyLimits;

        @JsonAlias("mail")
        public String emailAddress;

        @JsonUnwrapped
        public Place place;

        @SuppressWarnings("ClassCanBeStatic")
        public class Limits {
            public Integer maxCalls;
        }
    }

    public static class Place {
        public int zipCode;
    }

    @Test
    void beansBindAsRecordsDo() throws Exception {
        Account account = parse(
                Account.class,
                "{'login_count':3,'nick_name':'ignored','email_address':'loose','mail':'alias','zip_code':7,"
                        + "'invited_by':{'LoginCount':4,'zipCode':8},'dailyLimits':{'max_calls':5}}");
        assertThat(List.of(
                        account.loginCount,
                        account.invitedBy.loginCount,
                        account.dailyLimits.maxCalls,
                        account.place.zipCode))
                .containsExactly(3, 4, 5, 7);
        assertThat(account.nickName).isNull();
        assertThat(account.emailAddress).isEqualTo("alias");
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes(@JsonSubTypes.Type(value = Push.class, name = "push"))
    interface Event {}

    record Push(String repoName, List<Integer> sizes, int commitCount) implements Event {}

    @Test
    void theTypeIdMayStandAnywhere() throws Exception {
        for (String line : List.of(
                "{'kind':'push','repo_name':'r','sizes':[1],'commit_count':2}",
                "{'repo_name':'r','kind':'push','sizes':[1],'commit_count':2}",
                "{'sizes':[1],'x':{'commitCount':0},'repoName':'r','kind':'push','commit_count':2}",
                "{'sizes':[1],'repo_name':'r','commit_count':2,'kind':'push'}")) {
            assertThat(parse(Event.class, line)).isEqualTo(new Push("r", List.of(1), 2));
        }
    }

    @JsonDeserialize(builder = Built.Builder.class)
    record Built(String fullName, Map<String, Object> rest) {
        static class Builder {
            private final Map<String, Object> rest = new HashMap<>();
            private String fullName;

            public Builder withFullName(String fullName) {
                this.fullName = fullName;
                return this;
            }

            @JsonAnySetter
            public void other(String key, Object value) {
                rest.put(key, value);
            }

            public Built build() {
                return new Built(fullName, rest);
            }
        }
    }

    static class TreeText extends ValueDeserializer<String> {
        @Override
        public String deserialize(JsonParser parser, DeserializationContext context) {
            return parser.readValueAsTree().toString();
        }
    }

    @Test
    void buildersAndCustomDeserializersTakePart() throws Exception {
        assertThat(parse(Built.class, "{'full_name':'Ada','a_b':1}")).isEqualTo(new Built("Ada", Map.of("a_b", 1)));

        record Custom(
                @JsonDeserialize(using = TreeText.class) String raw, String userName) {}
        assertThat(parse(Custom.class, "{'raw':{'user_name':[1]},'user_name':'a'}"))
                .isEqualTo(new Custom("{\"user_name\":[1]}", "a"));
    }

    @Test
    void theDeepestRecordFitsTheStack() throws Exception {
        record Link(Link nextLink) {}
        for (String key : List.of("nextLink", "next_link")) {
            int depth = 0;
            for (Link link = parse(Link.class, ("{'" + key + "':").repeat(500) + "null" + "}".repeat(500));
                    link != null;
                    link = link.nextLink()) {
                depth++;
            }
            assertThat(depth).isEqualTo(500);
        }
    }
}
