//! The terrain codes of Battle for Wesnoth 1.16. It plays on after one that it does not know, so they are checked here.

use crate::spelling::nearest;

const BASES: &str = "\
    Aa Ai At Cd Cdr Ce Cea Cer Cf Cfa Cfr Ch Cha Chr Chs Chw Cm Cme Co Coa Ct Cte Cud Cv Cva Cvr Dd Ds Dt Ft Gd Gg \
    Gll Gs Gt Ha Hd Hh Hhd Ht Ias Icn Icr Ior Irs Iwr Kd Kdr Ke Kea Ker Ket Kf Kfa Kfr Kh Kha Khr Khs Khw Km Kme Ko \
    Koa Kte Kud Kv Kva Kvr Md Mdd Mm Ms Mt Mv Ql Qlf Qt Qxe Qxu Qxua Rb Rd Re Rp Rr Rra Rrc Rt Sm Ss St Tb Tt Uh Uhe \
    Ur Urb Urc Ut Uu Uue Vt Wdt Wo Wog Wot Wrt Wst Ww Wwf Wwg Wwr Wwrg Wwrt Wwt Xoa Xoc Xof Xoi Xol Xom Xos Xot Xt \
    Xu Xuc Xuce Xue Xv";
const OVERLAYS: &str = "\
    Bcx/ Bcx\\ Bcx| Bh/ Bh\\ Bh| Bp/ Bp\\ Bp| Br/ Br\\ Br| Bs/ Bs\\ Bsb/ Bsb\\ Bsb| Bs| Bw/ Bw/r Bw\\ Bw\\r Bw| Bw|r \
    Cov Dc Do Dr Eb Ebn Ecf Edb Edp Edpp Edt Eff Efm Efs Em Emf Eqf Es Esa Esd Ewf Ewl Fda Fdf Fds Fdw Fet Feta Fetd \
    Feth Fma Fmf Fms Fmw Fp Fpa Ft Ftd Ftp Ftr Fts Gvs Ii Kov Pr/ Pr/o Pr\\ Pr\\o Pr| Pr|o Pw/ Pw/o Pw\\ Pw\\o Pw| \
    Pw|o Qov Tf Tfi Uf Ufi Vaa Vc Vca Vct Vd Vda Vdr Vdt Ve Vea Vh Vha Vhc Vhca Vhcr Vhh Vhha Vhhr Vhr Vhs Vht Vl \
    Vla Vm Vo Voa Vov Vu Vud Vwm Wm Xm Xo";

/// Checks a code, which is a base, a `^` and an overlay, or both. The error is a hint.
pub(super) fn check_code(code: &str, needs_base: bool) -> Result<(), String> {
    let (base, overlay) = match code.split_once('^') {
        Some((base, overlay)) => (base, Some(overlay)),
        None => (code, None),
    };
    if base.is_empty() && needs_base {
        return Err(format!("a terrain needs a base before the `^`, as in `Gg{code}`"));
    }
    if overlay.is_none() && is_among(OVERLAYS, base) && !is_among(BASES, base) {
        return Err(format!("that is an overlay, which is written `^{base}`"));
    }
    if !base.is_empty() && !is_among(BASES, base) {
        return Err(hint(base, BASES, ""));
    }
    if let Some(overlay) = overlay
        && !is_among(OVERLAYS, overlay)
    {
        return Err(hint(overlay, OVERLAYS, "^"));
    }
    Ok(())
}

fn is_among(codes: &str, part: &str) -> bool {
    codes.split(' ').any(|code| code == part)
}

/// The hint for a `part` that is none of the `known` codes, which are written after `prefix`.
fn hint(part: &str, known: &str, prefix: &str) -> String {
    match nearest(part, known.split(' ')) {
        Some(meant) => format!("did you mean `{prefix}{meant}`? Capitals count"),
        None => "Wesnoth's map editor shows the code of each terrain, such as `Gg` or `Gs^Fp`".to_owned(),
    }
}
