def tasi(n, kaynak, hedef, ara):
    if n == 0:
        return 0
    s = tasi(n - 1, kaynak, ara, hedef)
    print("{}. diski {}'dan {}'ye taşı".format(n, kaynak, hedef))
    return s + 1 + tasi(n - 1, ara, hedef, kaynak)

print("Amaç: bütün diskleri A'dan C'ye taşımak")
adet = int(input("Disk sayısı: "))
print("Toplam hamle:", tasi(adet, "A", "C", "B"))
