"""`tingpai serve` as a process of its own, on a free port of loopback."""

import re
import subprocess
import sys


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.start()

    def start(self):
        options = ["--no-browser", "--port", str(self.port), "--data", str(self.folder)]
        command = [sys.executable, "-m", "tingpai", "serve", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address, port = re.search(
            r"(http://\S+:(\d+))/", self.process.stdout.readline()
        ).groups()
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.communicate()
