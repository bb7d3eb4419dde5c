package dev.partita.jdbc.internal.share.wire;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;

/** Frames on a socket: a length of four bytes, then so many bytes. One may read as one writes. */
public final class FrameChannel {
  /** Holds the longest parameter, of 16 million characters, with room to spare. */
  public static final int MOST_BYTES = 64 * 1024 * 1024;

  /** The JDK keeps, for each thread, a native buffer as large as its largest transfer. */
  private static final int MOST_AT_ONCE = 64 * 1024;

  /** What to do when a channel that does not block has no bytes, or no room. */
  public interface Waiter {
    /** {@code operation} is one of {@link SelectionKey}'s. */
    void await(int operation) throws IOException;
  }

  private final SocketChannel channel;
  private final Waiter waiter;
  private final DataInputStream in;

  public FrameChannel(SocketChannel channel, Waiter waiter) {
    this.channel = channel;
    this.waiter = waiter;
    this.in = new DataInputStream(new BufferedInputStream(new Incoming(), MOST_AT_ONCE));
  }

  /** Takes memory only as the bytes arrive, whatever length is claimed. */
  public byte[] read(int mostBytes) throws IOException {
    int length = in.readInt();
    if (length < 0 || length > mostBytes) {
      throw new ProtocolException(
          "a frame of %s bytes, where the most is %s"
              .formatted(Integer.toUnsignedString(length), mostBytes));
    }
    byte[] frame = in.readNBytes(length);
    if (frame.length < length) {
      throw new EOFException();
    }
    return frame;
  }

  public void write(byte[] frame) throws IOException {
    int sent = Math.min(frame.length, MOST_AT_ONCE);
    send(ByteBuffer.allocate(Integer.BYTES + sent).putInt(frame.length).put(frame, 0, sent).flip());
    for (; sent < frame.length; sent += MOST_AT_ONCE) {
      send(ByteBuffer.wrap(frame, sent, Math.min(frame.length - sent, MOST_AT_ONCE)));
    }
  }

  private void send(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      if (channel.write(bytes) == 0) {
        waiter.await(SelectionKey.OP_WRITE);
      }
    }
  }

  /** The JDK's own stream takes no channel that does not block, and holds up its writers. */
  private final class Incoming extends InputStream {
    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      ByteBuffer room = ByteBuffer.wrap(bytes, offset, Math.min(length, MOST_AT_ONCE));
      int count;
      while ((count = channel.read(room)) == 0 && length > 0) {
        waiter.await(SelectionKey.OP_READ);
      }
      return count;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }
  }
}
