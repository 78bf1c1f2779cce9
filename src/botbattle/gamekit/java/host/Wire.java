package botbattle.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;

/** Messages to and from jvm.py: a count, then each string as a length (-1 for null) and UTF-8. */
final class Wire {
    private final DataInputStream requests;
    private final DataOutputStream replies;

    Wire(String replyPath) throws IOException {
        requests = new DataInputStream(
                new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        replies = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(replyPath)));
    }

    String[] receive() throws IOException {
        String[] message = new String[requests.readInt()];
        for (int i = 0; i < message.length; i++) {
            int length = requests.readInt();
            if (length >= 0) {
                byte[] bytes = new byte[length];
                requests.readFully(bytes);
                message[i] = new String(bytes, UTF_8);
            }
        }
        return message;
    }

    synchronized void reply(String status, String text) {
        try {
            replies.writeInt(2);
            write(status);
            write(text);
            replies.flush();
        } catch (IOException engineIsGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void write(String text) throws IOException {
        if (text == null) {
            replies.writeInt(-1);
            return;
        }
        byte[] bytes = text.getBytes(UTF_8);
        replies.writeInt(bytes.length);
        replies.write(bytes);
    }
}
