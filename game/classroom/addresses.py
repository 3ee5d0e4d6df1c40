"""This computer's addresses, with the one that phones are likeliest to reach first."""

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

from game.classroom.model.hosting import LOOPBACK

_Kind, _Flag = QNetworkInterface.InterfaceType, QNetworkInterface.InterfaceFlag
_VIRTUAL = ("docker", "veth", "br-", "virbr", "vmnet", "vbox", "vethernet", "virtualbox", "vmware")


def own_addresses() -> dict[str, str]:
    """Each with its network's name. The last reaches only this computer."""
    found = []
    for interface in QNetworkInterface.allInterfaces():
        name, flags = interface.humanReadableName(), interface.flags()
        if not (flags & _Flag.IsUp and flags & _Flag.IsRunning) or flags & _Flag.IsLoopBack:
            continue
        rank = {_Kind.Wifi: 0, _Kind.Ethernet: 1}.get(interface.type(), 2)
        rank += 3 * name.lower().startswith(_VIRTUAL)
        for address in (entry.ip() for entry in interface.addressEntries()):
            if address.protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol:
                found.append((address.isLinkLocal(), rank, address.toString(), name))
    return {address: name for *_, address, name in sorted(found)} | {LOOPBACK: "this computer"}
