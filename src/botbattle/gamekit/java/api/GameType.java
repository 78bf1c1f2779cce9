/** Who is playing. A human is always player 2. */
public enum GameType {
    BOT_VS_BOT,
    BOT_VS_HUMAN
}
