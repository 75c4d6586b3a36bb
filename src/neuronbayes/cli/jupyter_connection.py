"""The kernel connection of the Jupyter server that `lab` starts."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """A connection without Nagle's algorithm.

    A kernel answers each input with several small messages. During a drag, Nagle's algorithm holds
    all but the first until the browser's delayed ACK, which adds 40 ms to every frame.
    """

    def connect(self) -> Any:
        """Set TCP_NODELAY on the websocket, and connect it to the kernel."""
        self.websocket_handler.set_nodelay(True)
        return super().connect()
