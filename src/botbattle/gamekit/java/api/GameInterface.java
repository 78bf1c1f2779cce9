/** The rules of a two-player game: {@code public class Game implements GameInterface}. */
public interface GameInterface {
    /** The name that people see, or null for the folder's. */
    String getName();

    /** Sets up the board. Nothing but the constructor runs before it. */
    void initializeGame(GameType gameType);

    String getInitialGameStateJSON();

    /** The first two arguments are JSON already, ready to be pasted into the state. */
    String getMidGameStateJSON(String jsonSafeMove, String jsonSafeStderrArray, int player);

    String getFinalGameStateJSON();

    /** Null for a legal move, or else why not. The move is null when none came in time. */
    String validateMove(String move, int player);

    /** Plays a move that validateMove accepted. */
    void updateBoard(String move, int player);

    boolean isGameOver();

    int getBotTimeoutInMilliseconds();

    int getHumanTimeoutInMilliseconds();

    /** 1 or 2. Turns need not alternate. */
    int getPlayerForCurrentTurn();

    /** What player 1's bot reads. */
    String getPlayerOneBoard();

    /** What player 2's bot reads. May be null when player 2 is a human. */
    String getPlayerTwoBoard();

    /** The whole position. No match asks for it. */
    String getCompleteBoard();
}
