"""Homes, routers and an internet, made of network namespaces with no link to this machine's own.

A namespace has no name: it lasts as long as a process that reads our pipe. So none can clash
with another run's, and none outlives the tests, even if they are killed.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Timer

import pytest

from tests.dealerless.programs import ROOT, STUCK_SECONDS, Running

# miniupnpd takes the ranges for examples as private. This one is kept for tests, and never routed.
INTERNET = "44.128.0"
RELAY = f"{INTERNET}.1:4001"
IROH_RELAY = f"http://{INTERNET}.1:3340"
PATH = os.pathsep.join([os.environ["PATH"], "/usr/sbin", "/sbin"])

NAT = """
table inet filter {
    chain forward {
        type filter hook forward priority 0; policy drop;
        iifname "lan" accept
        ct state established,related accept
        jump miniupnpd
    }
    chain input { type filter hook input priority 0; iifname "wan" drop; }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting {
        type nat hook postrouting priority 100
        jump postrouting_miniupnpd
        oifname "wan" masquerade
    }
    chain miniupnpd { }
    chain prerouting_miniupnpd { }
    chain postrouting_miniupnpd { }
}
"""
UPNP = """
ext_ifname=wan
listening_ip=lan
ipv6_disable=yes
enable_natpmp=no
secure_mode=yes
uuid=00000000-0000-0000-0000-000000000001
allow 1024-65535 192.168.0.0/16 1024-65535
deny 0-65535 0.0.0.0/0 0-65535
"""


def need(*programs):
    if missing := [each for each in programs if not shutil.which(each, path=PATH)]:
        pytest.skip(f"This needs {' and '.join(missing)}.")


class Machine:
    def __init__(self, lab):
        self._stack = lab.stack
        self._counters = []
        self.home = lab.folder / f"machine{len(lab.machines)}"
        self.home.mkdir()
        lab.machines.append(self)
        holder = subprocess.Popen(
            ["unshare", "--net", "sh", "-c", "echo ready; exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._stack.enter_context(holder)
        if not holder.stdout.readline():
            pytest.skip("Network namespaces are not allowed here.")
        self.pid = holder.pid
        assert Path(f"/proc/{self.pid}/ns/net").readlink() != Path("/proc/self/ns/net").readlink()
        self.ip("link set lo up")

    def spawn(self, *command, **more):
        inside = ["nsenter", f"--target={self.pid}", "--net", "setpriv", "--pdeathsig=KILL"]
        process = subprocess.Popen(
            [*inside, *map(str, command)],
            cwd=ROOT,
            env=os.environ | {"DEALERLESS_HOME": str(self.home), "PATH": PATH},
            encoding="utf-8",
            **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | more,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        watchdog = Timer(STUCK_SECONDS, process.kill)
        watchdog.start()
        self._stack.callback(watchdog.cancel)
        return Running(process)

    def run(self, *command, typed=""):
        return self.spawn(*command).finish(typed).out

    def ip(self, *commands):
        self.run("ip", "-batch", "-", typed="\n".join(commands) + "\n")

    def python(self, script):
        return self.spawn(sys.executable, "-u", "-c", script)

    def dealerless(self, *arguments, **more):
        return self.spawn(sys.executable, "-m", "dealerless", *arguments, **more)

    @contextmanager
    def at_keyboard(self, *arguments, typed):
        """The program on a terminal, with some lines typed ahead."""
        near, far = os.openpty()
        running = self.dealerless(*arguments, "--plain", stdin=far, stdout=far)
        os.close(far)
        os.write(near, typed.encode())
        with os.fdopen(near, encoding="utf-8") as running.process.stdout:
            yield running
            running.process.terminate()
            running.process.wait()

    def plug_into(self, other, bridge, adapter, *addresses):
        cable = f"to{self.pid}"
        self.ip(
            f"link add {adapter} type veth peer name {cable} netns {other.pid}",
            *(f"address add {each} dev {adapter}{' nodad' * (':' in each)}" for each in addresses),
            f"link set {adapter} up",
        )
        other.ip(f"link set {cable} master {bridge} up")

    def add_bridge(self, name, address):
        self.ip(
            f"link add {name} type bridge mcast_snooping 0",
            f"address add {address} dev {name}",
            f"link set {name} up",
        )

    def firewall(self, hook, rule):
        need("nft")
        chain = f"chain {hook} {{ type filter hook {hook} priority 0; {rule}; }}"
        self.run("nft", "-f", "-", typed=f"table inet firewall {{\n{chain}\n}}\n")

    def count_packets(self, hook):
        """Gives a way to ask how many TCP and UDP packets have passed this hook since."""
        self.firewall(hook, "meta l4proto { tcp, udp } counter")
        return lambda: int(re.search(r"packets (\d+)", self.run("nft", "list", "ruleset"))[1])

    def count_bytes(self, hook, kind):
        """Gives a way to ask how many bytes of this kind have passed a hook since."""
        need("nft")
        table = f"inet count{len(self._counters)}"
        self._counters.append(table)
        chain = f"chain count {{ type filter hook {hook} priority 1; {kind} counter; }}"
        self.run("nft", "-f", "-", typed=f"table {table} {{\n{chain}\n}}\n")
        return lambda: int(re.search(r"bytes (\d+)", self.run("nft", f"list table {table}"))[1])


class Internet(Machine):
    def __init__(self, lab):
        super().__init__(lab)
        self.add_bridge("net", f"{INTERNET}.1/24")

    def start_relay(self):
        relay = self.spawn(sys.executable, "-m", "twisted", "transitrelay", "--port=tcp:4001")
        relay.read_until("starting on 4001")
        return relay

    def start_iroh_relay(self, port=3340):
        program = os.environ.get("DEALERLESS_IROH_RELAY") or shutil.which("iroh-relay")
        if not program:
            pytest.skip("This needs iroh-relay: see scripts/install_iroh_relay.py.")
        settings = self.home / f"iroh-relay-{port}.toml"
        settings.write_text(
            f'http_bind_addr = "{INTERNET}.1:{port}"\nenable_metrics = false\n', encoding="utf-8"
        )
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        relay = self.spawn(program, "--dev", "--config-path", settings, **quiet)
        wait_until(lambda: f":{port} " in self.run("ss", "-ltn"))
        return relay


class Home(Machine):
    """A router and its network. It lets nothing in that was not asked for."""

    def __init__(self, lab, number):
        super().__init__(lab)
        self._lab = lab
        self._hosts = 1
        self.inside = f"192.168.{number}"
        self.outside = f"{INTERNET}.{100 + number}"
        self.add_bridge("lan", f"{self.inside}.1/24")

    def go_online(self, internet):
        need("nft")
        self.plug_into(internet, "net", "wan", f"{self.outside}/24")
        self.ip(f"route add default via {INTERNET}.1 dev wan onlink")
        self.run("sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward")
        self.run("nft", "-f", "-", typed=NAT)
        return self

    def computer(self, *more_addresses):
        self._hosts += 1
        machine = Machine(self._lab)
        machine.address = f"{self.inside}.{self._hosts}"
        machine.plug_into(self, "lan", "eth0", f"{machine.address}/24", *more_addresses)
        machine.ip(f"route add default via {self.inside}.1")
        return machine

    def start_upnp(self):
        need("miniupnpd")
        settings = self.home / "miniupnpd.conf"
        settings.write_text(UPNP, encoding="utf-8")
        log = self.home / "miniupnpd.log"
        daemon = self.spawn(
            "sh", "-c", 'exec miniupnpd -d -f "$0" -P "$0.pid" 2> "$1"', settings, log
        )
        wait_until(lambda: ":1900 " in self.run("ss", "-lun"))
        return daemon

    def open_ports(self):
        """Each outside port, and where the router's firewall now sends it."""
        rules = self.run("nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd")
        return {int(port): to for port, to in re.findall(r"dport (\d+) dnat .*to (\S+)", rules)}


def wait_until(condition):
    for _ in range(300):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("It did not happen in 30 seconds.")


class Lab:
    def __init__(self, folder, stack):
        self.folder = folder
        self.stack = stack
        self.machines = []
        self._homes = 0

    def machine(self):
        return Machine(self)

    def internet(self):
        return Internet(self)

    def home(self):
        self._homes += 1
        return Home(self, self._homes)


@contextmanager
def open_lab(folder):
    need("unshare", "nsenter", "setpriv", "ip")
    with ExitStack() as stack:
        yield Lab(folder, stack)
