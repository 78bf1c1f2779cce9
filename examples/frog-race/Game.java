import java.util.Random;
import org.json.simple.JSONArray;
import org.json.simple.JSONObject;

/** Frog Race, written the way games were for the original system. */
@SuppressWarnings("unchecked")
public class Game implements GameInterface {
    private static final int FAR_BANK = 11;
    private static final int GAPS = 3;

    // The two fields and getWinner() are optional extras, found by their names.
    private final int maxTurns = 200;
    private final int maxInvalidMoves = 1;

    private final Random dice = new Random();
    private final boolean[] isGap = new boolean[FAR_BANK + 1];
    private final int[] frogs = {0, 0};
    private GameType gameType;
    private int player = 1;
    private String description = "The race is on.";
    private JSONArray events = new JSONArray();

    public String getName() {
        return "Frog Race";
    }

    public void initializeGame(GameType gameType) {
        this.gameType = gameType;
        int gaps = 0;
        while (gaps < GAPS) {
            int place = 2 + dice.nextInt(FAR_BANK - 2);
            if (!isGap[place - 1] && !isGap[place] && !isGap[place + 1]) {
                isGap[place] = true;
                gaps++;
            }
        }
    }

    public int getPlayerForCurrentTurn() {
        return player;
    }

    public String getPlayerOneBoard() {
        return frogs[0] + ";" + frogs[1] + ";" + pond();
    }

    public String getPlayerTwoBoard() {
        return frogs[1] + ";" + frogs[0] + ";" + pond();
    }

    public String getCompleteBoard() {
        return getPlayerOneBoard();
    }

    public int getBotTimeoutInMilliseconds() {
        return 3000;
    }

    public int getHumanTimeoutInMilliseconds() {
        return 300000;
    }

    public String validateMove(String move, int mover) {
        if (move == null || !move.matches("hop;[123]")) {
            return "A move is hop;1, hop;2 or hop;3.";
        }
        return null;
    }

    public void updateBoard(String move, int mover) {
        int length = Integer.parseInt(move.split(";")[1]);
        boolean slips = length == 3 && dice.nextBoolean();
        int from = frogs[mover - 1];
        int to = Math.min(FAR_BANK, from + (slips ? 1 : length));
        events = new JSONArray();
        addEvent("hop", mover, from, to);
        description = "Player " + mover + (slips ? " slips, and hops 1" : " hops " + length);
        if (isGap[to]) {
            addEvent("sink", mover, to, from);
            description += " into the water.";
        } else {
            frogs[mover - 1] = to;
            description += ".";
        }
        player = 3 - mover;
    }

    public boolean isGameOver() {
        return getWinner() != 0;
    }

    public String getInitialGameStateJSON() {
        return state("initialGamestate").toJSONString();
    }

    public String getMidGameStateJSON(String jsonSafeMove, String jsonSafeStderrArray, int mover) {
        boolean humanIsNext = gameType == GameType.BOT_VS_HUMAN && player == 2 && !isGameOver();
        String board = mover == 1 ? getPlayerOneBoard() : getPlayerTwoBoard();
        return "{\"messageType\": \"midGamestate\",\n"
                + " \"enableHumanInput\": " + humanIsNext + ",\n"
                + " \"animatableEvents\": " + events.toJSONString() + ",\n"
                + " \"gameData\": " + gameData().toJSONString() + ",\n"
                + " \"debugData\": {\"board\": \"" + board + "\",\n"
                + "   \"stdout\": " + jsonSafeMove + ", \"stderr\": " + jsonSafeStderrArray + "}}";
    }

    public String getFinalGameStateJSON() {
        description = isGameOver() ? "Player " + getWinner() + " wins!" : "The race is called off.";
        return state("finalGamestate").toJSONString();
    }

    private int getWinner() {
        return frogs[0] == FAR_BANK ? 1 : frogs[1] == FAR_BANK ? 2 : 0;
    }

    private String pond() {
        StringBuilder pond = new StringBuilder();
        for (boolean gap : isGap) {
            pond.append(gap ? '~' : 'o');
        }
        return pond.toString();
    }

    private void addEvent(String name, int mover, int from, int to) {
        JSONObject data = new JSONObject();
        data.put("player", mover);
        data.put("from", from);
        data.put("to", to);
        JSONObject event = new JSONObject();
        event.put("event", name);
        event.put("data", data);
        events.add(event);
    }

    private JSONObject gameData() {
        JSONObject data = new JSONObject();
        data.put("pond", pond());
        data.put("description", description);
        return data;
    }

    private JSONObject state(String messageType) {
        JSONObject state = new JSONObject();
        state.put("messageType", messageType);
        state.put("enableHumanInput", false);
        state.put("gameData", gameData());
        return state;
    }
}
